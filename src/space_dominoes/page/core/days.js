// The calendar, as this device has it.

/** The device's own date, as "2027-01-31". */
export function dayName(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

/** Calls back when the date changes, even if the device slept through midnight. @param {() => void} listener @param {AbortSignal} signal */
export function onNewDay(listener, signal) {
  let day = dayName();
  const check = () => day !== (day = dayName()) && listener();
  const timer = setInterval(check, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

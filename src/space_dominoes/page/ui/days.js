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

/** Days in a row. Today does not break the run until it is over. @param {string[]} days */
export function streakOf(days) {
  const known = new Set(days);
  const latest = known.has(dayName()) ? 0 : 1;
  let length = 0;
  while (known.has(dayName(latest + length))) length++;
  return length;
}

// A moment for going out, and for a won match. With reduced motion the trophy stands still, and there are no sparks.
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const SPARKS = 18;

export const fireworks = () =>
  h(
    "div",
    {
      class: "fireworks",
      onanimationend: (/** @type {Event} */ { currentTarget }) => /** @type {Element} */ (currentTarget).remove(),
    },
    Array.from({ length: SPARKS }, (_, nth) => h("i", { style: { "--nth": nth } })),
  );

export const trophy = () => h("div", { class: "trophy" }, icon("star"), icon("trophy"), icon("star"));

// The exported review page, which carries its game and the coach's analysis inside it.
import { h, render } from "preact";
import { annotationOf, findings } from "ufs/coach/findings.js";
import { panel } from "ufs/parts/parts.js";
import { Stepper } from "ufs/review/stepper.js";

const review = JSON.parse(document.getElementById("review").textContent);
const photo = (entry) => review.photos[entry];
const annotate = (number) => annotationOf(review.analysis, number);
const extras = (at, show) => [
  review.analysis && panel("Coach", findings(review.analysis, review.positions, { at, show })),
  review.notes && panel("Notes", h("p", { class: "notes" }, review.notes)),
];
render(h(Stepper, { review, photo, extras, annotate }), document.querySelector("main"));

// The exported review page, which carries its game inside it.
import { h, render } from "preact";
import { panel } from "ufs/parts/parts.js";
import { Stepper } from "ufs/review/stepper.js";

const review = JSON.parse(document.getElementById("review").textContent);
const extras = () => review.notes && panel("Notes", h("p", { class: "notes" }, review.notes));
render(h(Stepper, { review, photo: (entry) => review.photos[entry], extras }), document.querySelector("main"));

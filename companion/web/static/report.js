// The exported review page, which carries its game inside it.
import { h, panel } from "./dom.js";
import { stepper } from "./stepper.js";

const carried = JSON.parse(document.getElementById("review").textContent);
const report = stepper(carried, { photo: (entry) => carried.photos[entry], extras: carried.notes && panel("Notes", h("p", { class: "notes" }, carried.notes)) });
document.querySelector("main").append(report.element);
report.show(Infinity);

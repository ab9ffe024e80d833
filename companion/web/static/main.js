import { h, render } from "preact";
import { Shell } from "ufs/app/shell.js";

document.body.replaceChildren(); // This browser is new enough, so the note for older ones goes.
render(h(Shell, {}), document.body);

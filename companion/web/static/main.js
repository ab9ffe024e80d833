import { h, render } from "preact";
import { Shell } from "ufs/app/shell.js";

render(h(Shell, {}), document.body);

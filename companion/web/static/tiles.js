// The player's own tile values.
import { h } from "./dom.js";

export const tilesPage = (status) => ({ element: h("div") });

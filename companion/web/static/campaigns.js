// Campaigns.
import { h } from "./dom.js";

export const campaignsPage = (status, id) => ({ element: h("div") });

// For a game that is a mission: its campaign, and the way to the next mission. Otherwise empty.
export const missionNote = (game) => h("div");

// Resolves to sentences on what it would do to the game's campaign if its status became `status`,
// or "deleted". There are none if it is no mission, or if nothing would change.
export const campaignEffects = async (gameId, status) => [];

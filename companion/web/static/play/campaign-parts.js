export * from "ufs/campaign/mixing.js";

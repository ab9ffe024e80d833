export * from "ufs/rules/variants.js";

// The SDK is installed once, for the oracle, where a bare import from here would not find it.
export * from "../contract/oracle/node_modules/ai/dist/index.js";

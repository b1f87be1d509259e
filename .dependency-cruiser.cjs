// A folder of src imports only from those before it, and those before `io` touch no file, socket, thread or terminal.
const PURE = ["core", "html", "values", "wrapper", "learn", "integrate", "maintain"];
const LAYERS = [...PURE, "io", "runtime", "generate", "commands", "server", "cli"];

/** What the pure folders may use from outside: it computes, and does nothing else. */
const PURE_BUILT_INS = ["buffer", "crypto", "module"];
const PURE_PACKAGES = [
  "chrono-node",
  "compromise",
  "country-region-data",
  "encoding-sniffer",
  "entities",
  "libphonenumber-js",
  "parse5",
  "re2js",
  "zod",
];

const anyOf = (names) => `(${names.join("|")})`;

module.exports = {
  forbidden: [
    ...LAYERS.map((layer, at) => ({
      name: `${layer}-imports-downwards`,
      severity: "error",
      from: { path: `^src/${layer}/` },
      to: { path: "^src/", pathNot: `^src/${anyOf(LAYERS.slice(0, at + 1))}/` },
    })),
    {
      name: "known-folders-only",
      severity: "error",
      from: {},
      to: { path: "^src/", pathNot: `^src/${anyOf(LAYERS)}/` },
    },
    {
      name: "no-io-in-pure-folders",
      severity: "error",
      from: { path: `^src/${anyOf(PURE)}/` },
      to: { pathNot: ["^src/", `^${anyOf(PURE_BUILT_INS)}$`, `(^|node_modules/)${anyOf(PURE_PACKAGES)}(/|$)`] },
    },
    {
      name: "one-way-to-start-threads",
      severity: "error",
      from: { pathNot: "^src/runtime/pool\\.ts$|-thread\\.ts$|^src/io/packed/scratch\\.ts$" },
      to: { path: "^worker_threads$|node_modules/piscina/" },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.ts$" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};

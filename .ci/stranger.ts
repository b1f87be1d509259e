// A strict TypeScript program that knows the installed package only.
import assert from "node:assert/strict";
import { InputError, type RunOptions, run, ui } from "sitefuse";

const options: RunOptions = { inputs: ["examples/shops"], out: "library" };
const entities: number = (await run(options)).entities;
assert.equal(entities, 14);

// @ts-expect-error The types have to notice a wrong option.
await assert.rejects(run({ inputs: ["nowhere"], out: "library", jobz: 1 }), InputError);

const workbench = await ui({ out: "library" });
try {
  const html = await (await fetch(workbench.url)).text();
  const script = /<script[^>]* src="([^"]+)"/.exec(html)?.[1];
  assert.ok(script, "the workbench's page has no script");
  assert.equal((await fetch(new URL(script, workbench.url))).status, 200);
} finally {
  await workbench.close();
}

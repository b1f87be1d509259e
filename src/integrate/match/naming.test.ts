import { expect, it } from "vitest";
import { nameOf } from "./naming.ts";
import { profileSite } from "./profile.ts";

/** The name for fields of as many sites as there are labels. */
function nameFor(...labels) {
  const values = ["Keeper", "Winger", "Striker"];
  const records = values.map((_, page) => ({ page: `${page}`, record: 1 }));
  const mapping = labels.flatMap(([text, distance], at) => {
    const field = { name: "field", labels: [{ text, distance }], list: false, values };
    return profileSite({ name: `site${at}`, records, fields: [field] }, at);
  });
  return nameOf(mapping, { leads: false, standing: new Map(), concepts: new Set() }).name;
}

it("prefers a site's own word to a catch-all property of schema.org, but not to a precise one", () => {
  expect(nameFor(["jobTitle", 2], ["squad role", 3])).toBe("squad_role");
  expect(nameFor(["jobTitle", 2], ["box", 5])).toBe("job_title");
  expect(nameFor(["recipeCuisine", 2], ["tag text", 3])).toBe("recipe_cuisine");
});

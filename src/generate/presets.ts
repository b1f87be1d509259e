import { range } from "../core/collections.ts";
import type { AttributeSpec, SpecInput } from "./spec.ts";

const players: AttributeSpec[] = [
  { name: "name", type: "name", labels: ["Name", "Player", "Full name"] },
  { name: "club", type: "text", vocabulary: 25, labels: ["Club", "Team", "Current club"] },
  {
    name: "position",
    type: "text",
    vocabulary: ["Goalkeeper", "Defender", "Midfielder", "Winger", "Striker"],
    labels: ["Position", "Role", "Plays as"],
  },
  { name: "born", type: "date", range: [1985, 2005], labels: ["Born", "Date of birth", "Birth date"] },
  { name: "height", type: "length", range: [162, 203], labels: ["Height", "Stature", "Ht"] },
  { name: "weight", type: "weight", range: [58, 102], labels: ["Weight", "Body weight", "Wt"] },
  { name: "matches", type: "integer", range: [1, 600], labels: ["Matches", "Appearances", "Matches played"] },
  { name: "wage", type: "money", range: [900, 90_000], nulls: 0.2, labels: ["Wage", "Weekly wage", "Salary"] },
  { name: "licence", type: "code", nulls: 0.1, labels: ["Licence", "Licence number", "Registration"] },
];

const near = (attribute: string, low: number, high: number): AttributeSpec["near"] => ({
  attribute,
  factor: [low, high],
});

const stocks: AttributeSpec[] = [
  { name: "company", type: "name", labels: ["Company", "Name", "Issuer"] },
  { name: "symbol", type: "code", labels: ["Symbol", "Ticker", "Code"] },
  { name: "sector", type: "text", vocabulary: 12, labels: ["Sector", "Industry"] },
  { name: "open", type: "decimal", range: [8, 400], labels: ["Open", "Opening price", "Day open"] },
  { name: "high", type: "decimal", near: near("open", 1.02, 1.04), labels: ["High", "Day high", "Max"] },
  { name: "low", type: "decimal", near: near("open", 0.96, 0.98), labels: ["Low", "Day low", "Min"] },
  { name: "close", type: "decimal", near: near("open", 0.98, 1.02), labels: ["Close", "Last", "Closing price"] },
  { name: "year_high", type: "decimal", near: near("high", 1, 1.4), nulls: 0.3, labels: ["Year high", "52-week high"] },
  { name: "volume", type: "integer", range: [10_000, 9_000_000], labels: ["Volume", "Vol", "Shares traded"] },
  { name: "yield", type: "percent", range: [0.2, 9], nulls: 0.3, labels: ["Yield", "Dividend yield"] },
];

const recipes: AttributeSpec[] = [
  { name: "dish", type: "name", labels: ["Dish", "Recipe"] },
  { name: "cuisine", type: "text", vocabulary: 15, labels: ["Cuisine", "Kitchen"] },
  { name: "course", type: "text", vocabulary: ["Starter", "Main", "Side", "Dessert"], labels: ["Course", "Served as"] },
  { name: "calories", type: "integer", range: [90, 900], labels: ["Calories", "Energy"] },
  { name: "cost", type: "money", range: [2, 40], labels: ["Cost", "Cost per serving"] },
  { name: "published", type: "date", range: [2000, 2024], labels: ["Published", "Added"] },
];

/** The Flint paper's section 6.2: 3 strings and 12 decimals of different distributions, 3 of them half null. */
const figure8: AttributeSpec[] = [
  { name: "string_1", type: "name", error: 0.05 },
  { name: "string_2", type: "text", vocabulary: 5000 },
  { name: "string_3", type: "text", vocabulary: 200 },
  ...range(12).map(
    (i): AttributeSpec => ({
      name: `decimal_${i + 1}`,
      type: "decimal",
      range: [Math.round(10 * 1.4 ** i), Math.round(30 * 1.4 ** i)],
      nulls: i % 4 === 1 ? 0.5 : 0,
    }),
  ),
];

export const PRESETS = {
  players: { topic: "players", attributes: players },
  finance: { topic: "stocks", overlap: 0.9, attributes: stocks },
  recipes: { topic: "recipes", attributes: recipes },
  figure8: {
    sites: 1000,
    pages: 50,
    overlap: 0.5,
    error: 0.05,
    labels: "opaque",
    formats: "plain",
    attributes: figure8,
  },
} satisfies Record<string, SpecInput>;

export type Preset = keyof typeof PRESETS;

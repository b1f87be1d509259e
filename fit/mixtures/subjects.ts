// What made-up sites are about.
import type { Random } from "../../src/generate/random.ts";
import { capitalised, word } from "../../src/generate/words.ts";

/** A fact's labels, its type in a schema, and how to make a value. The first label is its name. */
export type Fact = [labels: string[], type: string, make: (random: Random) => string];

export interface Subject {
  noun: string;
  /** In schema.org. */
  type: string;
  facts: Fact[];
}

export const properName = (random: Random): string => `${capitalised(word(random))} ${capitalised(word(random))}`;
const whole =
  (low: number, high: number, unit = "") =>
  (random: Random): string =>
    `${low + random.below(high - low)}${unit}`;
const oneOf =
  (choices: string) =>
  (random: Random): string =>
    random.pick(choices.split(" "));
const money = (random: Random): string => `$${whole(5, 900)(random)}.${whole(10, 99)(random)}`;
const code = (random: Random): string => `${oneOf("AB KX TR")(random)}-${whole(1000, 9999)(random)}`;
export const date = (random: Random): string =>
  `${whole(1, 28)(random)} ${oneOf("March May June October")(random)} ${whole(1950, 2020)(random)}`;
const country = oneOf("France Peru Japan Kenya Canada Italy Norway India");
const city = oneOf("Leeds Lyon Porto Turin Ghent Osaka Denver Perth");
const phone = (random: Random): string => `(555) ${whole(200, 999)(random)}-${whole(1000, 9999)(random)}`;

const person = (noun: string): Subject => ({
  noun,
  type: "Person",
  facts: [
    [["Born", "Date of birth"], "date", date],
    [["Nationality", "Country"], "country", country],
    [["Height"], "length", whole(155, 199, " cm")],
    [["Followers", "Fans"], "number", whole(10, 9000)],
  ],
});

const business = (noun: string): Subject => ({
  noun,
  type: "LocalBusiness",
  facts: [
    [["City", "Location"], "city", city],
    [["Phone", "Telephone"], "phone", phone],
    [["Founded", "Since"], "year", whole(1900, 2020)],
    [["Staff", "Employees"], "number", whole(3, 400)],
  ],
});

/** By domain: the subject that its sites are about, and another that they have pages for. */
export const DOMAINS = {
  products: [
    {
      noun: "product",
      type: "Product",
      facts: [
        [["Price", "Our price"], "money", money],
        [["Brand", "Maker"], "text", oneOf("Norvik Altana Brume Okapi Tessel Varda")],
        [["SKU", "Item number"], "text", code],
        [["Weight"], "weight", whole(1, 40, " kg")],
        [["Colour", "Finish"], "text", oneOf("Red Black Teal Sand White")],
      ],
    },
    business("store"),
  ],
  films: [
    {
      noun: "film",
      type: "Movie",
      facts: [
        [["Director", "Directed by"], "person", properName],
        [["Released", "Release date"], "date", date],
        [["Runtime", "Length"], "duration", whole(70, 190, " min")],
        [["Genre"], "text", oneOf("Drama Comedy Western Horror Thriller")],
        [["Country"], "country", country],
      ],
    },
    person("person"),
  ],
  jobs: [
    {
      noun: "job",
      type: "JobPosting",
      facts: [
        [["Salary", "Pay"], "money", (random) => `£${whole(20, 90)(random)},000`],
        [["Employer", "Company"], "organisation", (random) => `${properName(random)} Ltd`],
        [["Posted", "Date posted"], "date", date],
        [["Location", "City"], "city", city],
        [["Contract", "Job type"], "text", oneOf("Permanent Temporary Seasonal")],
      ],
    },
    business("company"),
  ],
  recipes: [
    {
      noun: "recipe",
      type: "Recipe",
      facts: [
        [["Cooking time", "Ready in"], "duration", whole(10, 120, " min")],
        [["Servings", "Serves"], "number", whole(1, 12)],
        [["Calories", "Energy"], "number", whole(90, 900, " kcal")],
        [["Cuisine"], "text", oneOf("Thai Greek Nordic Creole Basque")],
      ],
    },
    person("chef"),
  ],
} satisfies Record<string, [Subject, Subject]>;

export type Domain = keyof typeof DOMAINS;

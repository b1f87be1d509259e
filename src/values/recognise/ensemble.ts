import { findEmail, findPostcode, findUrl, loadIsbns, loadPhones } from "./codes.ts";
import { anyOf } from "./finders.ts";
import type { FieldType, Find, Recogniser } from "./model.ts";
import { findDate, findTime, findYear, loadSpokenDates } from "./moments.ts";
import { loadCities, loadOrganisations, loadPeople } from "./names.ts";
import { findStateInAddress, findStreet, findTownInAddress, loadCountries, loadRegions } from "./places.ts";
import { findDuration, findLength, findMoney, findNumber, findWeight } from "./quantities.ts";

/** Functions, so that a library is loaded only when its type is asked for. */
const BUILT_IN: Record<FieldType, () => (Find | Promise<Find>)[]> = {
  text: () => [],
  number: () => [findNumber],
  money: () => [findMoney],
  length: () => [findLength],
  weight: () => [findWeight],
  duration: () => [findDuration],
  date: () => [findDate, loadSpokenDates()],
  time: () => [findTime],
  year: () => [findYear],
  person: () => [loadPeople()],
  organisation: () => [loadOrganisations()],
  street_address: () => [findStreet],
  city: () => [findTownInAddress, loadCities()],
  region: () => [findStateInAddress, loadRegions()],
  postcode: () => [findPostcode],
  country: () => [loadCountries()],
  phone: () => [loadPhones()],
  email: () => [findEmail],
  url: () => [findUrl],
  isbn: () => [loadIsbns()],
};

const loaded = new Map<string, Promise<Find[]>>();

export function isBuiltIn(type: string): type is FieldType {
  return Object.hasOwn(BUILT_IN, type);
}

/** Every recogniser of a type, built in or added, as one. */
export async function loadRecogniser(type: string, added: readonly Recogniser[] = []): Promise<Find> {
  const builtIn = loaded.get(type) ?? Promise.all(isBuiltIn(type) ? BUILT_IN[type]() : []);
  loaded.set(type, builtIn);
  const own = added.filter((recogniser) => recogniser.type === type);
  return anyOf(...(await builtIn), ...own.map((recogniser) => checked(recogniser)));
}

function checked(recogniser: Recogniser): Find {
  return (text) =>
    recogniser.find(text).map(({ start, end, confidence }) => {
      if (start >= 0 && start < end && end <= text.length && confidence >= 0 && confidence <= 1) {
        return { start, end, confidence };
      }
      throw new RangeError(
        `the ${recogniser.type} recogniser gave ${start} to ${end} with confidence ${confidence}, in a text of length ${text.length}`,
      );
    });
}

// Made-up tables with the faults of real ones. Each row's `_thing` is the right answer.

function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  const pick = (items) => items[below(items.length)];
  const word = () => {
    const text = times(
      2 + below(2),
      () => pick("bcdfghklmnprstvwz") + pick("aeiou") + pick(["", "", "n", "r", "l"]),
    ).join("");
    return text[0].toUpperCase() + text.slice(1);
  };
  return {
    below,
    pick,
    word,
    chance: (probability) => next() < probability,
    digits: (length) => times(length, () => below(10)).join(""),
    /** Draws from a vocabulary in which a few words are common, as among real names. */
    vocabulary(size) {
      const words = times(size, word);
      return () => words[Math.floor(next() ** 2.5 * size)];
    },
    typo(text) {
      const at = 1 + below(text.length - 2);
      return text.slice(0, at) + pick(["", pick("aeinrst"), text[at] + text[at]]) + text.slice(at + 1);
    },
  };
}

const times = (length, make) => Array.from({ length }, (_, i) => make(i));

function isbn(random) {
  const body = `978${random.digits(9)}`;
  return body + ((10 - ([...body].reduce((total, digit, i) => total + digit * (i % 2 ? 3 : 1), 0) % 10)) % 10);
}

/** Each domain makes families of related things, and says how a site spells one. */
const DOMAINS = {
  people(random, size) {
    const [first, last, street, city] = [300, size / 2, size / 4, 40].map((n) => random.vocabulary(Math.ceil(n)));
    const born = () => `${1940 + random.below(65)}-0${1 + random.below(9)}-${10 + random.below(19)}`;
    return {
      family() {
        const home = { last: last(), street: `${1 + random.below(200)} ${street()} Street`, city: city() };
        return times(random.pick([1, 1, 2, 3]), () => ({ ...home, first: first(), born: born() }));
      },
      spell(person, site) {
        const given = random.chance(0.1) ? `${person.first[0]}.` : person.first;
        const name = site % 2 ? `${person.last}, ${given}` : `${given} ${person.last}`;
        const address = random.chance(0.1) ? `${1 + random.below(200)} ${street()} Street` : person.street;
        return {
          name: random.chance(0.15) ? random.typo(name) : name,
          born: random.chance(0.15) ? "" : random.chance(0.03) ? born() : person.born,
          address: random.chance(0.1) ? "" : address.replace("Street", random.pick(["St", "St.", "Street"])),
          city: person.city,
        };
      },
    };
  },
  companies(random, size) {
    const [word, city] = [size * 2, 30].map(random.vocabulary);
    const trades = ["International", "Manufacturing", "Systems", "Holdings", "Services", "Logistics"];
    const short = { International: "Intl", Manufacturing: "Mfg", Limited: "Ltd", Corporation: "Corp." };
    return {
      family() {
        const group = { stem: random.chance(0.5) ? random.word() : `${word()} ${word()}`, city: city() };
        const from = random.below(4);
        return trades.slice(from, from + random.pick([1, 1, 1, 3])).map((trade) => ({
          ...group,
          trade,
          form: random.pick(["Limited", "Corporation"]),
          staff: 5 + random.below(3000),
          founded: 1950 + random.below(70),
        }));
      },
      spell({ stem, trade, form, city, staff, founded }, site) {
        const name = [stem, trade, random.chance(0.3) ? "" : form].map(
          (part) => (random.chance(0.5) && short[part]) || part,
        );
        return {
          company: site % 2 ? name.join(" ").trim().toUpperCase() : name.join(" ").trim(),
          city: random.chance(0.1) ? "" : city,
          staff: String(Math.round(staff * (0.9 + random.below(20) / 100))),
          founded: random.chance(0.3) ? "" : String(founded),
        };
      },
    };
  },
  products(random, size) {
    const brand = random.vocabulary(Math.ceil(size / 40));
    return {
      family() {
        const line = {
          brand: brand(),
          line: random.word(),
          kind: random.pick(["Phone", "Tablet", "Camera", "Player"]),
        };
        const base = 50 + random.below(900);
        return ["Black", "Silver", "Red"]
          .slice(0, 1 + random.below(3))
          .flatMap((colour) =>
            times(1 + random.below(2), (i) => ({ ...line, colour, memory: 64 << i, price: base + 60 * i })),
          );
      },
      spell: ({ brand, line, kind, colour, memory, price }, site) => ({
        title:
          site % 2
            ? `${line} ${kind} by ${brand}, ${colour}, ${memory}GB`
            : `${brand} ${line} ${memory}GB ${kind} (${colour})`,
        brand,
        price: `$${Math.round(price * (0.9 + random.below(20) / 100))}.99`,
      }),
    };
  },
  books(random, size) {
    const [word, publisher] = [size * 2, 25].map(random.vocabulary);
    return {
      family() {
        const shelf = {
          author: `${random.word()} ${random.word()}`,
          publisher: publisher(),
          price: 8 + random.below(20),
        };
        return times(random.pick([1, 1, 2, 4]), () => `The ${word()} of ${random.word()}`).flatMap((title) => {
          const year = 1990 + random.below(30);
          return times(random.pick([1, 1, 1, 2]), () => ({ ...shelf, title, year, isbn: isbn(random) }));
        });
      },
      spell: (book) => ({
        title: random.chance(0.2) ? `${book.title}: A Novel` : book.title,
        author: book.author,
        publisher: book.publisher,
        year: String(book.year),
        price: `$${book.price}.99`,
        isbn: random.chance(0.05) ? "" : book.isbn,
      }),
    };
  },
  /** Books by the same authors, with no identifier and one edition each. */
  titles(random, size) {
    const books = DOMAINS.books(random, size);
    return {
      family: () => [...new Map(books.family().map((book) => [book.title, book])).values()],
      spell(book) {
        const { isbn: _, ...rest } = books.spell(book);
        return rest;
      },
    };
  },
};

/** Of each site's `size` things a share `overlap` is in every site; a share `duplicates` is listed twice. */
export function makeTables({ domain, sites = 2, size = 500, overlap = 0.5, duplicates = 0, seed = 1 }) {
  const random = seeded(seed);
  const shuffled = (items) =>
    items
      .map((item) => [random.below(2 ** 30), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const { family, spell } = DOMAINS[domain](random, size);
  const shared = Math.round(size * overlap);
  const made = [];
  while (made.length < shared + sites * (size - shared)) made.push(...family());
  const things = shuffled(made).map((thing, id) => ({ thing, id }));
  const rowsOf = (site) => {
    const start = shared + site * (size - shared);
    const own = things.slice(0, shared).concat(things.slice(start, start + size - shared));
    const listed = own.concat(own.filter(() => random.chance(duplicates)));
    return shuffled(listed).map(({ thing, id }) => ({ _thing: String(id), ...spell(thing, site) }));
  };
  return Object.fromEntries(times(sites, (site) => [`site${site}`, rowsOf(site)]));
}

/** Pairwise precision, recall and F of `[given, right]` entities. With no pair to find, finding none is perfect. */
export function pairwise(labels) {
  const pairs = (keyOf) => {
    const sizes = new Map();
    for (const label of labels) sizes.set(keyOf(label), (sizes.get(keyOf(label)) ?? 0) + 1);
    return [...sizes.values()].reduce((total, size) => total + (size * (size - 1)) / 2, 0);
  };
  const [found, wanted, both] = [
    pairs(([given]) => given),
    pairs(([, right]) => right),
    pairs((label) => label.join("\n")),
  ];
  return {
    found,
    wanted,
    wrong: found - both,
    missed: wanted - both,
    f: found + wanted ? (2 * both) / (found + wanted) : 1,
  };
}

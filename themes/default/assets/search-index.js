// Finds sections in the index that the Go package `search` writes, fetching only the files that a query needs.
// Its finder.go ranks in the same way: change both.

/** @typedef {{version: string, sections: number, words: string[], texts: number[]}} Manifest */
/** @typedef {Record<string, number[]>} Postings */
/** @typedef {{address: string, page: string, section: string, text: string, takes: string, score: number}} Result */

// With the sizes of the index's files, these keep a query under 300 KB.
const maxWordsFiles = 24;
const maxResults = 8;
// No ending of a word is longer than this.
const longestEnding = 8;
// With a longer one a word is more likely another: "serviceaccount" is no form of "service".
const usualEnding = 6;
// A request that has hung is given up, so that another can be made.
const patience = 20_000;

/** The same split as the index's: runs of letters and digits, and single characters of scripts with no spaces. */
export const wordPattern = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;

/** @param {string} text */
export function fold(text) {
  return text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/** @param {string} text */
function wordsOf(text) {
  return (fold(text).match(wordPattern) ?? []).filter((word) => !/^[a-z0-9]$/.test(word));
}

/**
 * The keys under which other forms of a word may be, the longest first.
 * @param {string} word
 */
function beginnings(word) {
  const keys = [word];
  for (let length = word.length - 1; length >= Math.max(3, word.length - longestEnding); length--) keys.push(word.slice(0, length));
  return keys;
}

export class SearchIndex {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  #base;

  /** @param {string} base the index's address, with its last slash */
  constructor(base) {
    this.#base = base;
  }

  /** @param {string} name */
  #fetch(name) {
    let file = this.#files.get(name);
    if (!file) {
      file = fetch(`${this.#base}${name}.json`, { cache: name === "index" ? "no-cache" : "default", signal: AbortSignal.timeout(patience) }).then((response) => {
        if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
        return response.json();
      });
      file.catch(() => this.#files.delete(name));
      this.#files.set(name, file);
    }
    return file;
  }

  /** Makes the next query ask whether the site has been published again. */
  refresh() {
    this.#files.delete("index");
  }

  /**
   * @param {string} query
   * @returns {Promise<{results: Result[], keys: string[]}>} the best sections, and the beginnings of the words that matched
   */
  async search(query) {
    const words = wordsOf(query);
    if (words.length === 0) return { results: [], keys: [] };
    // A newer build takes the files of this one away.
    return this.#search(query, words).catch(() => (this.refresh(), this.#search(query, words)));
  }

  /**
   * @param {string} query
   * @param {string[]} words
   */
  async #search(query, words) {
    /** @type {Manifest} */
    const manifest = await this.#fetch("index");
    const postings = await this.#postings(manifest, words);
    const { scores, keys } = score(words, postings, manifest.sections);
    for (const [number, bonus] of [...quotedSigns(query, postings), ...keywordBonuses(words, postings)]) scores.set(number, (scores.get(number) ?? 0) + bonus);
    const best = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, maxResults);
    const results = await Promise.all(best.map(([number, score]) => this.#result(manifest, number, score)));
    for (const result of results) result.score *= 1 + closeness(words, result);
    return { results: results.sort((a, b) => b.score - a.score), keys };
  }

  /**
   * @param {Manifest} manifest
   * @param {string[]} words
   */
  async #postings(manifest, words) {
    const fileOf = (/** @type {string} */ key) => manifest.words.findLastIndex((first) => first <= key);
    const longestFirst = [...new Set(words)].sort((a, b) => b.length - a.length);
    const last = words[words.length - 1];
    const wanted = new Set([...longestFirst.map(fileOf), ...longestFirst.flatMap(beginnings).map(fileOf)]);
    if (manifest.words[fileOf(last) + 1]?.startsWith(last)) wanted.add(fileOf(last) + 1);
    wanted.delete(-1);
    /** @type {Postings[]} */
    const files = await Promise.all([...wanted].slice(0, maxWordsFiles).map((i) => this.#fetch(`${manifest.version}/words-${i}`)));
    return new Map(files.flatMap((file) => Object.entries(file)));
  }

  /**
   * @param {Manifest} manifest
   * @param {number} number
   * @param {number} score
   * @returns {Promise<Result>}
   */
  async #result(manifest, number, score) {
    let file = 0;
    while (number >= manifest.texts[file]) number -= manifest.texts[file++];
    const [address, page, section, text, takes] = (await this.#fetch(`${manifest.version}/texts-${file}`))[number];
    return { address, page, section, text, takes, score };
  }
}

/**
 * @param {number[]} list a key's postings
 * @returns {Generator<[number, number]>} each section's number, and the key's weight in it
 */
function* sectionsOf(list) {
  for (let i = 1, number = 0; i < list.length; i += 2) yield [(number += list[i]), list[i + 1]];
}

/**
 * The keys that a typed word stands for, each with how sure that is.
 * @param {string} word
 * @param {Map<string, number[]>} postings
 * @param {boolean} unfinished whether the reader may still be typing it
 */
function keysFor(word, postings, unfinished) {
  // A short key far from the word's end is another word: "con" is no form of "container".
  const found = beginnings(word).filter((key) => postings.has(key) && (key.length > 3 || word.length <= 5));
  const keys = new Map(found.map((key) => [key, (key.length / found[0].length) ** 4]));
  if (unfinished) {
    for (const key of postings.keys()) {
      if (key !== word && key.startsWith(word) && !key.includes(" ")) keys.set(key, found.length ? 0.4 : 0.8);
    }
  }
  return keys;
}

/**
 * BM25, in favour of the sections that have all the words.
 * @param {string[]} words
 * @param {Map<string, number[]>} postings
 * @param {number} total the number of sections
 */
function score(words, postings, total) {
  const rarity = (/** @type {number} */ count) => Math.log(1 + (total - count + 0.5) / (count + 0.5));
  /** @type {Map<number, {sum: number, covered: number}>} */
  const found = new Map();
  const keys = [];
  let whole = 0;
  for (const word of new Set(words)) {
    const matching = [...keysFor(word, postings, word === words[words.length - 1])];
    if (matching.length === 0) continue;
    const worth = rarity(Math.max(...matching.map(([key, sure]) => (postings.get(key)?.[0] ?? 0) * sure)));
    /** @type {Map<number, number>} */
    const weights = new Map();
    for (const [key, sure] of matching) {
      if (sure >= 0.4) keys.push(key);
      for (const [number, weight] of sectionsOf(postings.get(key) ?? [])) weights.set(number, Math.max(weights.get(number) ?? 0, weight * sure));
    }
    for (const [number, weight] of weights) {
      const { sum = 0, covered = 0 } = found.get(number) ?? {};
      found.set(number, { sum: sum + worth * weight, covered: covered + worth });
    }
    whole += worth;
  }
  const scores = new Map([...found].map(([number, { sum, covered }]) => [number, (sum / whole) * (covered / whole)]));
  return { scores, keys };
}

/**
 * Rewards the causes whose quoted message is in the query. The scheduler puts its reasons before its remarks on
 * preemption, as most messages put what matters first, so an early match is worth more; so is a long one.
 * @param {string} message
 * @param {Map<string, number[]>} postings
 */
function quotedSigns(message, postings) {
  const query = ` ${wordsOf(message.replace(/"[^"\s]*"/g, " ")).join(" ")} `;
  /** @type {Map<number, number>} */
  const bonuses = new Map();
  for (const [key, list] of postings) {
    const at = key.includes(" ") ? query.indexOf(` ${key} `) : -1;
    if (at < 0) continue;
    const bonus = (400 * (1 - (0.75 * at) / query.length) * Math.min(key.split(" ").length, 4) ** 0.25) / Math.sqrt(list[0]);
    for (const [number] of sectionsOf(list)) bonuses.set(number, Math.max(bonuses.get(number) ?? 0, bonus));
  }
  return bonuses;
}

/**
 * Rewards the sections that state some of the query as a keyword, and most of all one that states all of it.
 * @param {string[]} words
 * @param {Map<string, number[]>} postings
 */
function keywordBonuses(words, postings) {
  /** @type {Map<number, number>} */
  const bonuses = new Map();
  for (const [key, list] of postings) {
    const keys = key.split(" ");
    if (keys.pop() !== "=" || !keys.every((key) => words.some((word) => word.startsWith(key) && word.length - key.length <= usualEnding))) continue;
    const share = keys.length / words.length;
    // Of two that state it all, the longer keys are nearer to what was typed.
    const bonus = share >= 1 ? 1000 * key.length : 100 * share ** 2;
    for (const [number] of sectionsOf(list)) bonuses.set(number, Math.max(bonuses.get(number) ?? 0, bonus));
  }
  return bonuses;
}

/**
 * From 0 to 1: how much of the query stands in a result word for word.
 * @param {string[]} words
 * @param {Result} result
 */
function closeness(words, result) {
  const title = wordsOf(result.section || result.page).join(" ");
  if (title === words.join(" ")) return 1;
  const text = ` ${title} ${wordsOf(result.text).join(" ")}`;
  const pairs = words.slice(1).filter((word, i) => text.includes(` ${words[i]} ${word}`));
  return (0.4 * pairs.length) / Math.max(words.length - 1, 1);
}

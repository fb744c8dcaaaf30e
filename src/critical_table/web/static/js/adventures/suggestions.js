// What could come next at the caret, in this game's words.

/** @typedef {import("../notebook/pen.js").Suggestion} Suggestion */
/** @typedef {string | { label: string, text?: string, about?: string }} Option */

const MOST = 40;
const WORDED = /^\s*(?:[-*+] )?\**([a-z]+)\**:\** *(.*)$/i;
const CONDITION = /\]\],? (?:if|unless) (?:.* (?:and|unless) )?(.*)$/i;
const COUNT = /^(?:\d+|an?|one|two|three|four|five|six) +/i;

/** The words that begin a line, with each one's icon and what it does. */
export const LINES = {
  Check: ["dice", "Calls for a roll"],
  Fight: ["sword", "Puts out foes and starts a fight"],
  Success: ["check", "What follows if they pass, or win"],
  Failure: ["close", "What follows if they fail, or lose"],
  Treasure: ["coin", "Gives the party something"],
  Handout: ["scroll", "Words or a picture for the players to keep"],
  Choice: ["hand", "Happens only if the party chooses it"],
  Step: ["next", "Names a moment of the scene"],
  Foes: ["paw", "Puts out foes, to talk to or fight later"],
  Harm: ["flame", "A trap, a fall, a poison"],
  Rest: ["bed", "The party recovers"],
  Remember: ["star", "Something that can open or close a way later"],
  Forget: ["undo", "It is no longer so"],
  If: ["lock", "The step above happens only if this is so"],
  Unless: ["lock", "The step above happens unless this is so"],
  Then: ["boot", "Where the step above leads"],
  Map: ["map", "The map of this scene and the later ones"],
  Room: ["map", "The scene begins when the party walks in here"],
  Ending: ["flag", "A victory or a defeat"],
  Do: ["gear", "Any move of the game"],
};

/**
 * `before` and `after` are the caret's line on each side of it, and `page` all that is written.
 * @param {{ before: string, after: string, page: string, earlier: string, words: any }} place
 * @returns {Suggestion[]}
 */
export function suggest({ before, after, page, earlier, words }) {
  const link = /\[\[([^[\]|#]{0,80})$/.exec(before);
  if (link) {
    const over = /^[^[\]|]{0,80}\]\]/.exec(after)?.[0].length ?? 0;
    const own = scenesOf(earlier).at(-1);
    const others = scenesOf(page).filter((name) => name !== own);
    const options = others.map((label) => ({ label, text: after.includes("|") && !over ? label : `${label}]]` }));
    return among(options, link[1], { whole: true }).map((each) => ({ ...each, over }));
  }
  if (/^[^\s,:]/.test(after)) return [];
  const condition = CONDITION.exec(before);
  if (condition) return among(factsOf(page), condition[1], { free: true });
  const [, word = "", said = ""] = WORDED.exec(before) ?? [];
  if (!word) {
    const options = Object.entries(LINES).map(([label, [, about]]) => ({ label, text: `${label}: `, about }));
    const begun = /^[a-z]{2,8}$/i.test(before) && !after;
    const fitting = options.filter(({ label }) => begun && label.toLowerCase().startsWith(before.toLowerCase()));
    return among(fitting, before, { free: true, whole: true });
  }
  const last = said.split(/, */).at(-1) ?? "";
  const facts = () => among(factsOf(page), last, { free: true });
  const readers = {
    check: () => (words.check && !said.includes(":") ? check(words.check, said, last) : []),
    fight: () => foes(words.foes, last),
    foes: () => foes(words.foes, last),
    treasure: () => [...phrases(words.treasure, last), ...(last ? among(words.things, last, { free: true }) : [])],
    harm: () => phrases(words.harm, last),
    rest: () => phrases(words.rest, last),
    if: facts,
    unless: facts,
    forget: facts,
    ending: () => among(["victory", "defeat"], said),
    then: () => among(scenesOf(page).map(asLink), said),
    map: () => among(words.maps.map(nameOf), said),
    room: () =>
      said.includes(",")
        ? among(["on sight"], last)
        : among(roomsOf(words.maps, earlier), said, { free: /^\d+$/.test(said) }),
    do: () => move(words.moves, said),
  };
  return Object.hasOwn(readers, word.toLowerCase()) ? readers[word.toLowerCase()]().slice(0, MOST) : [];
}

const nameOf = (each) => each.name;
const asLink = (label) => ({ label, text: `[[${label}]]` });

/**
 * Those that begin with what is `typed` come first. Where the words are `free`, Enter still makes a new line.
 * Once one is typed in full there are none, unless its `whole` text has more to it.
 * @param {Option[]} options
 * @returns {Suggestion[]}
 */
function among(options, typed, { free = false, whole = false } = {}) {
  const wanted = typed.toLowerCase();
  const all = options.map((each) => (typeof each === "string" ? { label: each } : each));
  if (!whole && all.some(({ label }) => label.toLowerCase() === wanted)) return [];
  const place = ({ label }) => ` ${label.toLowerCase()}`.indexOf(` ${wanted}`);
  return all
    .filter((each) => place(each) >= 0)
    .sort((a, b) => place(a) - place(b))
    .slice(0, MOST)
    .map((each) => ({ text: each.label, ...each, back: typed.length, unsure: free || !typed }));
}

function scenesOf(page) {
  const headings = [...page.matchAll(/^(#{1,6}) +(.{1,80})$/gm)];
  const titled = headings[0]?.[1] === "#" && headings.slice(1).every((each) => each[1] !== "#");
  return headings.slice(+titled).map((each) => each[2].trim());
}

function factsOf(page) {
  const lists = [...page.matchAll(/^\W{0,6}(remember|treasure)\W{0,2}:\**(.{1,400})/gim)];
  const named = lists.flatMap(([, , list]) => list.split(",").map((each) => each.trim()));
  return [...new Set([...named.filter((each) => /^\D/.test(each)), ...scenesOf(page)])];
}

function roomsOf(maps, earlier) {
  const name = [...earlier.matchAll(/^\W{0,6}map\W{0,2}:\W*(.{1,80})/gim)].at(-1)?.[1].trim().toLowerCase();
  return maps.find((each) => each.name.toLowerCase() === name)?.rooms ?? [];
}

function foes(names, part) {
  const typed = part.replace(COUNT, "");
  const named = names.find((name) => typed.toLowerCase().startsWith(`${name.toLowerCase()} `));
  const found = /^\d+$/.test(part) ? [] : among(names, typed);
  if (found.length || !named) return found;
  return among(["per hero", "per 2 heroes", "per hero over 3", "if over 4 heroes"], typed.slice(named.length + 1));
}

/** The number that was typed takes the place of the example's. */
function phrases(examples, part) {
  const [amount] = /^\d*d?\d+(?:[-+]\d+)?/.exec(part) ?? [];
  const fitted = examples.map((each) => (amount ? each.replace(/^(?:2|d6)\b/, amount) : each));
  const options = fitted.map((label) => ({ label, text: label.replace("…", "") }));
  return among(options, part, { free: true });
}

function check({ abilities, levels, options }, said, last) {
  if (said.includes(",")) return phrases(options, last);
  const ability = abilities.find((name) => said.toLowerCase().startsWith(`${name.toLowerCase()} `));
  const spaced = abilities.map((label) => ({ label, text: `${label} ` }));
  const named = among(spaced, said);
  if (named.length || (abilities.length && !ability)) return named;
  const hardness = levels.map(([label, number]) => ({ label, about: `Stands for ${number}` }));
  const typed = said.slice(ability ? ability.length + 1 : 0);
  if (!levels.some(([label]) => label === typed)) return among(hardness, typed);
  const why = { label: "What it is for…", text: ": " };
  const further = options.map((label) => ({ label, text: `, ${label.replace("…", "")}` }));
  return among([why, ...further], "");
}

function move(moves, said) {
  const chosen = moves.find(({ name }) => said.startsWith(`${name} `));
  if (!chosen) {
    const wanted = said.toLowerCase();
    return moves
      .filter(({ name, label }) => `${name} ${label.toLowerCase()}`.includes(wanted) && name !== said)
      .map(({ name, label }) => ({ label, about: name, text: `${name} `, back: said.length, unsure: !said }));
  }
  const [key, value] = (said.split(" ").at(-1) ?? "").split("=");
  if (value === undefined) {
    const left = chosen.keys.filter(({ name }) => !said.includes(` ${name}=`));
    const option = ({ name, required }) => ({ label: name, text: `${name}=`, about: required ? "Needed" : "" });
    return among(left.map(option), key, { free: true, whole: true });
  }
  const { who, words = [] } = chosen.keys.find(({ name }) => name === key) ?? {};
  const heroes = [
    { label: "$hero", about: "Whoever is picked" },
    { label: "$each", about: "Every hero in turn" },
  ];
  return among(who ? heroes : words, value);
}

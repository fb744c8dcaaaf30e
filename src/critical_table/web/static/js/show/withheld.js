// The screen to draw while the show is behind: the true one, less what the beats still to come would give away.

/**
 * While the first move plays, or if a fight is about to end, the page stays as it was. After that, while foes take
 * their turns, it has its true buttons, so that nobody's next move waits. Health falls blow by blow.
 * @param {Shapes.Screen} truth
 * @param {Shapes.Screen} before The last screen that was drawn whole.
 * @param {import("./queue.js").Beat[]} beats
 * @returns {Shapes.Screen & { withheld: true }}
 */
export function withheld(truth, before, beats) {
  const seen = before.feed.at(-1)?.id ?? 0;
  const [{ line: next }] = beats;
  const fresh = truth.feed.filter((line) => line.id > seen);
  const end = fresh.findIndex((line) => line.id >= next.id || (line.move && line.move === next.move));
  const told = fresh.slice(0, end < 0 ? undefined : end);
  const base = told.some((line) => line.cues) && truth.fight.on === before.fight.on ? truth : before;

  const owed = harmByFigure(beats.map(({ cue }) => cue));
  const dealt = harmByFigure(fresh.flatMap((line) => line.cues ?? []));
  const aimedAt = new Set(beats.flatMap(({ cue }) => (cue.at ?? []).map(({ id }) => id)));
  const [now, then] = [truth, before].map(({ cards }) => new Map(cards.map((card) => [card.id, card])));

  /** @param {Shapes.Card} card */
  const stepped = (card) => {
    const [last, old] = [now.get(card.id), then.get(card.id)];
    if (!last || !old) return card;
    if (!owed.has(card.id) && !aimedAt.has(card.id)) return dealt.has(card.id) ? { ...card, ...standing(last) } : card;
    const lost = (dealt.get(card.id) ?? 0) - (owed.get(card.id) ?? 0);
    const meters = old.meters?.map((meter, place) =>
      place || lost <= 0
        ? meter
        : { ...meter, value: meter.rising ? meter.value + lost : Math.max(0, meter.value - lost) },
    );
    return { ...card, ...standing(old), meters };
  };
  const isOpen = ({ id }) => truth.questions.some((question) => question.id === id);
  // A choice that has been settled is offered no more: a second tap could only be refused.
  const settled = base.narration?.ballot !== truth.narration?.ballot;
  // With no GM, an outcome's words and the way on from them come after the rolls that led there.
  const untold = truth.narration && fresh.slice(told.length).some((line) => line.tone === "story");
  const gap = (truth.feed[0]?.id ?? 0) > seen && told.length > 0;
  return {
    ...base,
    ...((settled || untold) && base.narration && { narration: { ...base.narration, ways: [], prompt: "" } }),
    ...(untold && { story: before.story, backdrop: before.backdrop }),
    withheld: true,
    revision: before.revision,
    cards: base.cards.map(stepped),
    questions:
      base === before
        ? before.questions.map((each) => ({ ...each, answered: !isOpen(each) }))
        : before.questions.filter(isOpen),
    waiting_for: before.waiting_for,
    feed: gap ? told : [...before.feed, ...told],
  };
}

/** @param {import("./queue.js").Cue[] | Record<string, any>[]} cues */
function harmByFigure(cues) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const { kind, who, amount } of cues) if (kind === "harm") sums.set(who.id, (sums.get(who.id) ?? 0) + amount);
  return sums;
}

/** @param {Shapes.Card} card */
function standing({ meters, tags, down }) {
  return { meters, tags, down };
}

// A shop's counter for buying, and for the GM the street of shops and each one's shelves.

import { confirmed, openSheet, toast } from "../dialog.js";
import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { stepper, toggle } from "../table/inputs.js";
import { faceButton, form, lookUp, openAbout, typing } from "./parts.js";
import { openFinding } from "./things.js";

const FIRST_STOCK = 6;
const MOST_SUGGESTED = 8;

/** @param {Table} table @param {string} name */
const shopCalled = (table, name) =>
  table.screen.evening.shops.find((each) => each.name.toLowerCase() === name.toLowerCase());
/** @param {Table} table @param {Shapes.Shop} shop */
const swing = (table, shop) => table.act(shop.open ? "close_shop" : "open_shop", { shop: shop.name });

/** @param {Table} table */
export function openShops(table) {
  /** @param {Shapes.Shop} shop */
  const view = (shop) =>
    h(
      ".cast-member",
      { key: shop.name, class: { offstage: !shop.open } },
      faceButton(
        shop,
        { onclick: () => openShop(table, shop.name) },
        h("small", `${shop.open ? "Open" : "Closed"} · ${shop.wares.length} on sale`),
      ),
      h(
        "button.once",
        { "aria-label": `${shop.open ? "Shut" : "Open"} ${shop.name}`, onclick: () => swing(table, shop) },
        shop.open ? "Shut" : "Open",
      ),
    );
  const body = () => {
    const { shops, market } = table.screen.evening;
    const hint = "Players can buy anything in the game's own lists, from the Shop on their phones.";
    return h(
      ".stack",
      market !== null && toggle("The market is open", market, (open) => table.act("set_market", { open }), hint),
      shops.length
        ? h(".face-grid", shops.map(view))
        : h("p.empty", icon("coin"), "A shop of your own has its own stock and prices."),
    );
  };
  const foot = () => h("button.primary", { onclick: () => openFounding(table) }, icon("plus"), "New shop");
  openSheet({ title: "Shops", icon: "coin", size: "wide", body, foot });
}

/** @param {Table} table */
function openFounding(table) {
  const typed = typing(table, "shop", { shop: "", keeper: "", stocked: true });
  const goods = lookUp(table, "/goods");
  const save = async () => {
    const { stocked, shop, keeper } = typed.values();
    if (!(await table.act("set_up_shop", { shop, keeper, fill: stocked ? FIRST_STOCK : 0 }))) return;
    typed.forget();
    sheet.close();
    const name = shop.trim().replace(/\s+/g, " ");
    const enter = () => (table.busy ? requestAnimationFrame(enter) : openShop(table, name));
    enter();
  };
  const body = () => {
    const { keeper, stocked } = typed.values();
    /** @param {Shapes.Person} person */
    const chip = (person) =>
      h(
        "button.chip",
        {
          key: person.name,
          type: "button",
          "aria-pressed": person.name === keeper,
          onclick: () => typed.set("keeper", person.name),
        },
        person.name,
      );
    return form(
      "shop",
      save,
      typed.box("shop", "Its name", { autofocus: true, required: true, placeholder: "The Bent Nail" }),
      typed.box("keeper", "Who keeps it"),
      h(".cluster", table.screen.evening.cast.filter((each) => each.present).map(chip)),
      goods("").length > 0 &&
        toggle(
          "Fill its shelves for me",
          stocked,
          (on) => typed.set("stocked", on),
          "A few of the game's goods, at their usual prices.",
        ),
    );
  };
  const sheet = openSheet({
    title: "New shop",
    icon: "coin",
    body,
    foot: () => h("button.primary.once", { form: "shop" }, "Set it up"),
  });
}

/** In a game with no money of its own, nobody can buy until the GM gives some. @param {Table} table @param {Shapes.Card[]} heroes */
function purses(table, heroes) {
  const { packs, money } = table.screen.evening;
  /** @param {Shapes.Card} card */
  const purse = ({ id, name }) =>
    h("button", { key: id, onclick: () => openFinding(table, id, money) }, icon("plus"), `${name}: ${packs[id].funds}`);
  const title = `Give ${money}`;
  return money && [h("h3.side-title", title), h(".cluster", { role: "group", "aria-label": title }, heroes.map(purse))];
}

/** Empty if something here is within the hero's means. @param {Shapes.Shop} shop @param {Shapes.Pack} pack */
function whyNothing(shop, pack) {
  const stocked = shop.wares.filter((ware) => ware.count !== 0);
  if (!stocked.length || stocked.some((ware) => ware.price <= pack.purse)) return "";
  return `Everything here costs more than that. ${pack.how_to_afford ?? ""}`;
}

/** The GM taps a ware to change it, and may buy for any hero. @param {Table} table @param {string} name @param {string} [buyer] */
export function openShop(table, name, buyer) {
  /** @param {Shapes.Shop} shop */
  const body = (shop) => {
    const { packs, money } = table.screen.evening;
    const pack = buyer ? packs[buyer] : undefined;
    /** @param {Shapes.Ware} ware */
    const buy = async (ware) => {
      const reply = await table.act("buy_ware", { who: buyer, shop: name, ware: ware.name });
      if (reply?.told.length) toast(reply.told[0], "good");
    };
    /** @param {Shapes.Ware} ware */
    const view = (ware) => {
      const words = [
        h("strong.display", ware.name),
        ware.about && h("small", ware.about),
        ware.count !== null &&
          h("span.tag", { class: ware.count ? "" : "bad" }, ware.count ? `${ware.count} left` : "Sold out"),
      ];
      const risk = buyer && ware.risks[buyer];
      return h(
        "li.ware",
        { key: ware.name },
        table.gm
          ? h("button.bare.ware-words", { title: "Change it", onclick: () => openWare(table, name, ware) }, words)
          : h(".ware-words", words),
        pack
          ? h(
              "button.price.once",
              {
                disabled: ware.count === 0 || ware.price > pack.purse,
                "aria-label": [`Buy ${ware.name}: ${ware.cost}`, risk].filter(Boolean).join(", "),
                onclick: () => buy(ware),
              },
              h("span", icon("coin"), " ", ware.cost),
              risk && [" ", h("small", risk)],
            )
          : h("span.price", ware.cost),
      );
    };
    const buyers = table.screen.cards.filter((card) => packs[card.id]);
    /** @param {Shapes.Card} card */
    const chip = (card) =>
      h(
        "button.chip",
        { key: card.id, "aria-pressed": card.id === buyer, onclick: () => ((buyer = card.id), table.redraw()) },
        medal(card),
        card.name,
      );
    return h(
      ".stack",
      h(
        ".close-up.counter.banner",
        medal(shop),
        h(
          ".stack",
          h("p.prose", shop.keeper ? `Kept by ${shop.keeper}` : "What will it be?"),
          pack && h("p", h("span.eyebrow", "To spend"), h("b.display.funds", pack.funds)),
          !money && pack && whyNothing(shop, pack) && h("small", whyNothing(shop, pack)),
          money &&
            pack?.purse === 0 &&
            !table.gm &&
            h(
              "small",
              table.screen.evening.stash.some(({ name }) => name === money)
                ? `The party's stash has ${money}. Take some on your Sheet.`
                : `The ${table.screen.game.gm_title} gives out ${money}.`,
            ),
        ),
      ),
      shop.wares.length ? h("ul.wares", shop.wares.map(view)) : h("p.empty", "The shelves are bare."),
      (table.gm || buyers.length > 1) &&
        shop.open &&
        shop.wares.length > 0 && [
          h("h3.side-title", "Buy for"),
          h(".switcher.cluster", { role: "group", "aria-label": "Buy for" }, buyers.map(chip)),
        ],
      table.gm && purses(table, buyers),
    );
  };
  const remove = async () =>
    (await confirmed(`Remove ${name}?`, { text: "Undo brings it back.", yes: "Remove" })) &&
    table.act("remove_shop", { shop: name });
  /** @param {Shapes.Shop} shop */
  const foot = (shop) =>
    table.gm && [
      h("button.danger", { onclick: remove }, icon("trash"), "Remove"),
      h("button", { onclick: () => openWare(table, name) }, icon("plus"), "Add a ware"),
      h("button.primary.once", { onclick: () => swing(table, shop) }, shop.open ? "Shut the shop" : "Open the shop"),
    ];
  openAbout(() => shopCalled(table, name), { title: name, icon: "coin", size: table.gm ? "wide" : "", body, foot });
}

/** @param {Table} table @param {string} shop @param {Shapes.Ware} [old] */
function openWare(table, shop, old) {
  const { name = "", about = "", price = 1, count = null } = old ?? {};
  const typed = typing(table, `ware ${shop} ${name}`, { ware: name, about, price, count });
  const goods = lookUp(table, "/goods");
  const send = async (action, args) => (await table.act(action, { shop, ...args })) && (typed.forget(), sheet.close());
  const body = () => {
    const now = typed.values();
    const take = (each) =>
      Object.entries({ ware: each.name, about: each.about, price: each.price }).map(([key, value]) =>
        typed.set(key, value),
      );
    const chip = (each) =>
      h(
        "button.chip",
        { key: each.name, type: "button", "aria-pressed": each.name === now.ware, onclick: () => take(each) },
        each.name,
      );
    return form(
      "ware",
      () => send("stock_shop", typed.values()),
      !old && [
        typed.box("ware", "What", {
          autofocus: true,
          required: true,
          placeholder: "Anything, or one of the game's goods",
        }),
        h(".cluster", goods(now.ware).slice(0, MOST_SUGGESTED).map(chip)),
      ],
      typed.box("about", "What is special about it", { maxlength: 500 }),
      stepper({ label: "Price", low: 0, high: 1_000_000 }, now.price, (n) => typed.set("price", n)),
      toggle("It can sell out", now.count !== null, (on) => typed.set("count", on ? 1 : null)),
      now.count !== null &&
        stepper({ label: "How many are left", low: 0, high: 1_000_000 }, now.count, (n) => typed.set("count", n)),
    );
  };
  const foot = () => [
    old &&
      h("button.danger.once", { onclick: () => send("unstock_shop", { ware: name }) }, icon("trash"), "Take it off"),
    h("button.primary.once", { form: "ware" }, old ? "Save" : "Put it on sale"),
  ];
  const sheet = openSheet({ title: name || "Add a ware", icon: "coin", body, foot });
}

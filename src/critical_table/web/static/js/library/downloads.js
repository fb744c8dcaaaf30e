// Everything that can be taken away as a file.

import { attempt, openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";

const FORMATS = { xlsx: "Excel", csv: "CSV", tsv: "TSV", json: "JSON", toml: "TOML", ctpack: "Pack", html: "Web page", md: "Markdown" };

export function openDownloads(library, kind) {
  const party = kind.name === "characters";
  const offer = (title, about, name, formats, query) =>
    h(
      "section.well.stack.library-download",
      h("div", h("h3", title), h("p.soft", about)),
      h(
        ".cluster",
        formats.map((format) => {
          const onclick = () => attempt(() => library.table.api.download("/library/export", `${name}.${format}`, { ...query, format }));
          return h("button", { onclick, "aria-label": `${FORMATS[format]}: ${title}` }, icon("download"), FORMATS[format]);
        }),
      ),
    );
  const own = { kind: kind.name };
  const pictures = "Pictures travel in JSON, TOML and a pack.";
  openSheet({
    title: "Download",
    icon: "download",
    size: "wide",
    body: () =>
      h(
        ".stack",
        party && offer("The party", `As they stand now, to import into another campaign. ${pictures}`, kind.name, kind.formats, own),
        !party && kind.own > 0 && offer(`Your own ${kind.label}`, `${kind.own.toLocaleString()} in all. ${pictures}`, kind.name, kind.formats, own),
        offer(
          `A template for ${kind.label}`,
          kind.whole ? "The table as it stands, to type over and import." : "One example, to type over, add to and import.",
          kind.name,
          kind.formats.filter((format) => format !== "ctpack"),
          { ...own, template: true },
        ),
        library.kinds.some((each) => each.own) &&
          offer("All your own content", "A pack is one file to share, pictures included.", "content", ["ctpack", "xlsx", "json", "toml"], { kind: "content" }),
        offer("The story, for the players", "Without your secrets.", "story", ["html", "md"], { kind: "story", players: true }),
        offer("The story, for you", "With everything in it.", "story-gm", ["html", "md"], { kind: "story" }),
        offer("The whole campaign", "History, pictures and waiting questions. Import it into a new campaign.", "campaign", ["json"], { kind: "campaign" }),
      ),
  });
}

// Writing an adventure: an outline of scenes on one side, and the chosen scene on the other.

import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { openEditor, pathInWords } from "./editor.js";
import { takingOver } from "./entry.js";
import { addButton, complaints, fieldGrid, keyOf } from "./fields.js";
import { earlierButton, withoutEmptyKeys } from "./moves.js";
import { NAME, PROSE, sceneView } from "./scene.js";

export function editAdventure(library, kind, adventure, item) {
  const scenes = (adventure.scenes ??= [{ name: "The opening" }]);
  // Branches and sequels hold on to the scene itself while it is edited, so that renaming it breaks nothing.
  const targets = new WeakMap();
  const links = () => scenes.flatMap(linksOf);
  for (const link of links()) targets.set(link, scenes.find((scene) => scene.name.toLowerCase() === link.scene?.toLowerCase()));
  const story = { scenes, targets, chosen: item ? scenes[0] : null, addScene };

  function addScene() {
    let number = scenes.length + 1;
    while (scenes.some((scene) => scene.name === `Scene ${number}`)) number++;
    scenes.push({ name: `Scene ${number}` });
    return scenes.at(-1);
  }

  async function removeScene(editor, scene) {
    const text = "Its text, handouts and steps go with it, and so does every branch that leads to it.";
    if (!(await confirmed(`Remove ${scene.name ?? "this scene"}?`, { text, yes: "Remove" }))) return;
    scenes.splice(scenes.indexOf(scene), 1);
    for (const each of scenes) each.branches = each.branches?.filter((branch) => targets.get(branch) !== scene);
    for (const link of links()) if (targets.get(link) === scene) targets.delete(link);
    editor.faults = [];
    turnTo(editor, scenes[0]);
  }

  function turnTo(editor, scene) {
    story.chosen = scene;
    editor.redraw();
    document.querySelector(".library-scene").closest(".sheet-body").scrollTop = 0;
  }

  function outline(editor) {
    const led = new Set(links().map((link) => targets.get(link)));
    const tab = (scene, emblem, name, note, faulty) =>
      h(
        "button.quiet",
        { key: scene ? keyOf(scene) : "cover", "aria-current": story.chosen === scene, onclick: () => turnTo(editor, scene) },
        emblem,
        h("span.grow", name, h("small", { class: { bad: faulty } }, faulty ? "Needs fixing" : note)),
      );
    const note = (scene, n) => (n && !led.has(scene) ? "Nothing leads here" : linksOf(scene).some((link) => targets.get(link)) ? "" : "An ending");
    return h(
      "nav.library-side",
      { "aria-label": "Scenes" },
      tab(null, icon("book"), adventure.name || "Title", "Title and summary", editor.faultsAt(["name"]).length > 0),
      scenes.map((scene, n) => tab(scene, h("span.medal", n + 1), scene.name || "Unnamed", note(scene, n), editor.faultsIn(["scenes", n]).length > 0)),
      addButton("Add a scene", () => turnTo(editor, addScene())),
    );
  }

  function page(editor) {
    const scene = story.chosen;
    const index = scenes.indexOf(scene);
    if (!scene) return h("section.library-scene.stack", { key: "cover" }, cover(editor, adventure, item));
    return h(
      "section.library-scene.stack",
      { key: keyOf(scene) },
      h(
        ".cluster",
        h("h3.grow.eyebrow", `Scene ${index + 1} of ${scenes.length}`),
        earlierButton(editor, scenes, index, "this scene"),
        scenes.length > 1 && h("button.quiet", { onclick: () => removeScene(editor, scene) }, icon("trash"), "Remove this scene"),
      ),
      sceneView(editor, story, scene, ["scenes", index]),
    );
  }

  function change() {
    for (const link of links()) link.scene = targets.get(link)?.name;
    const saved = withoutEmptyKeys({ name: "", ...adventure });
    return { entries: [saved], remove: item?.own ? [item.key] : [] };
  }

  openEditor(library, kind, {
    title: item ? item.title : "New adventure",
    size: "full",
    change,
    place: ({ path }) =>
      path[0] === "scenes" && path.length > 2 ? `Scene ${path[1] + 1} › ${pathInWords(path.slice(2).filter((part) => part !== "args"))}` : pathInWords(path),
    show: ({ path }) => (story.chosen = (path[0] === "scenes" && scenes[path[1]]) || null),
    body: (editor) => h(".library", outline(editor), page(editor)),
  });
}

function linksOf(scene) {
  return [...(scene.branches ?? []), ...(scene.steps ?? []).flatMap((step) => [(step.success ??= {}), (step.failure ??= {})])];
}

function cover(editor, adventure, item) {
  const summary = { ...PROSE, name: "summary", label: "What it is about", about: "Only you see this, when you choose an adventure." };
  const guide = [
    ["speech", "Scenes", "Each has words to read aloud and notes for you alone. Play starts at the first."],
    ["dice", "Checks and fights", "Prepare them now, set them off with one tap, and say what follows success and failure."],
    ["map", "Branches", "They lead from one scene to the next. A scene with none is an ending."],
  ];
  return [
    item && !item.own && takingOver(item),
    fieldGrid(editor, [{ ...NAME, label: "Title" }, summary], adventure, []),
    complaints(editor.faultsAt(["scenes"])),
    h("ul.library-entries", guide.map(([emblem, title, text]) => h("li.well.stack", h("h3", icon(emblem), " ", title), h("p.soft", text)))),
  ];
}

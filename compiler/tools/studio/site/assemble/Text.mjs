const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escaped = (text) => text.replace(/[&<>"]/g, (mark) => ENTITIES[mark]);

/** Replaces each @NAME@ of a template. */
export const filled = (template, values) =>
  template.replace(/@([A-Z]+)@/g, (_, name) => values[name]);

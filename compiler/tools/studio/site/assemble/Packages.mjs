import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** Unlike `import`, this looks in NODE_PATH. */
export const require = createRequire(import.meta.url);

/** The same for a package that is only an ES module. */
export const load = (name) => import(require.resolve(name));

/** The project's folder. */
export const root = fileURLToPath(new URL("../../../../..", import.meta.url));

// The manual follows the studio's choice of light or dark.
import { restoreTheme } from "../../page/ui/Theme";

restoreTheme();

// The page of `ffc studio`. The site's is ../site/Main.ts.
import { startStudio } from "./App";
import { folderHome } from "./Home";
import { httpBackend } from "./HttpBackend";
import { attempt } from "./ui/Toast";

attempt(() => startStudio(httpBackend, folderHome));

"""How lit finds and runs the tests. CMake's lit.site.cfg.py sets the paths and then loads this."""

import fcntl
import os
import sys
from pathlib import Path

import lit.formats

# lit defines these two before it runs this file.
config = globals()["config"]
lit_config = globals()["lit_config"]

SECONDS_PER_TEST = 120

config.name = "Turnto"
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = str(Path(config.project_root, "test", "lit"))
config.suffixes = [".test", ".ff"]
config.excludes = ["Inputs"]
lit_config.maxIndividualTestTime = SECONDS_PER_TEST

# Each test begins by emptying its folder in the build, which would fail the same test in another
# run. So a run waits here until no other is using this build.
fcntl.lockf(os.open(Path(config.build_dir, "lit.lock"), os.O_WRONLY | os.O_CREAT, 0o666),
            fcntl.LOCK_EX)

# With `--param package=FOLDER`, the programs are those of the npm package that is installed there.
if package := lit_config.params.get("package"):
    config.available_features.add("npm")
    # The tests make their own shelves of books.
    config.environment["TURNTO_SHARE"] = ""
    installed = Path(package, "node_modules", ".bin").resolve(strict=True)
    config.programs_dir = os.pathsep.join([str(installed), config.programs_dir])

# lit passes on only a few variables, so COLUMNS, NO_COLOR and the like cannot change a result.
config.environment["PATH"] = os.pathsep.join(
    [config.programs_dir, config.llvm_tools_dir, config.environment["PATH"]]
)
config.environment["LC_ALL"] = "C.UTF-8"
# `ffc new` then makes the same files, whichever build it is.
config.environment["TURNTO_PACKAGE"] = ""
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.substitutions += [("%root", config.project_root), ("%python", sys.executable)]
includes, libraries = f"{config.project_root}/runtime/hosts/c/include", f"{config.build_dir}/lib"
config.substitutions += [
    ("%build", config.build_dir),
    ("%cldr", config.cldr_dir),
    ("%with_turnto", f"-I{includes} -L{libraries} -Wl,-rpath,{libraries} -lturnto"),
]

if config.has_system_libraries:
    config.available_features.add("system-libraries")

if config.is_sanitized:
    config.available_features.add("sanitized")
    lit_config.maxIndividualTestTime = 5 * SECONDS_PER_TEST
    # By default a report ends in the exit code 1, which many tests expect.
    config.environment["ASAN_OPTIONS"] = "abort_on_error=1"
    config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"
    config.environment["ASAN_SYMBOLIZER_PATH"] = os.environ.get("ASAN_SYMBOLIZER_PATH", "")

if corpus := os.environ.get("FF_CORPUS"):
    config.available_features.add("corpus")
    config.substitutions.append(("%corpus", str(Path(corpus).resolve(strict=True))))

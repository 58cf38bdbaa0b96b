add_library(ff_html)
ff_add_folders(ff_html html)
target_link_libraries(ff_html
  PUBLIC ff_driver PRIVATE ff_page_frame ff_player_files absl::strings PkgConfig::Deflate)

add_library(ff_map)
ff_add_folders(ff_map map)
target_link_libraries(ff_map PUBLIC ff_driver ff_playtest PRIVATE ff_flow)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
ff_embed(ff_paper_files
  englishVerbs ${here}/paper/wording/EnglishVerbs.txt typstStyle ${here}/typst/Style.typ
  docxStyles ${here}/docx/Styles.xml epubStyle ${here}/epub/Style.css)

add_library(ff_paper)
ff_add_folders(ff_paper paper paper/plan paper/layout paper/wording)
target_link_libraries(ff_paper
  PUBLIC ff_driver absl::strings PRIVATE ff_paper_files PkgConfig::Utf8proc PkgConfig::XxHash)

add_library(ff_paper_formats)
ff_add_folders(ff_paper_formats typst docx epub)
target_link_libraries(ff_paper_formats
  PUBLIC ff_paper PRIVATE ff_archive ff_paper_files pugixml::pugixml PkgConfig::XxHash)

add_library(ff_exporters)
ff_add_folders(ff_exporters exporters)
target_link_libraries(ff_exporters PUBLIC ff_map ff_paper_formats PRIVATE ff_html)

add_library(ff_convert)
ff_add_folders(ff_convert source)
target_link_libraries(ff_convert PUBLIC ff_driver PRIVATE ff_format)

ff_compile_by_folder()

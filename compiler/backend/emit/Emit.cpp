#include "compiler/backend/emit/Emit.h"

#include "compiler/backend/emit/Assemble.h"
#include "runtime/save/Segment.h"
#include "vm/Book.h"

namespace ff {
namespace {

using flatbuffers::Offset;
using model::Variable;

/// For its name and its title, usually.
constexpr std::size_t kBytesPerSection = 64;

format::Role roleOf(const Variable& variable) {
  switch (variable.kind) {
    case Variable::Kind::Stat:
      return variable.isHiddenByStat ? format::Role::Hidden : format::Role::Stat;
    case Variable::Kind::Initial: return format::Role::Initial;
    case Variable::Kind::Once: return format::Role::Once;
    default: return format::Role::Hidden;
  }
}

format::TypeKind storedKindOf(model::TypeKind kind) {
  return static_cast<format::TypeKind>(static_cast<int>(kind) -
                                       static_cast<int>(model::TypeKind::Int));
}

const char* unlessEmpty(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

template <typename Row>
const std::vector<Row>* unlessEmpty(const std::vector<Row>& table) {
  return table.empty() ? nullptr : &table;
}

class Emitter {
 public:
  Emitter(const model::Book& book, const ir::Program& program, const Sources& sources)
      : book_(book),
        program_(program),
        sources_(sources),
        assembly_(backend::assemble(program, sources)),
        out_(expectedSize()) {
    strings_.reserve(book.strings.size() + kBytesPerSection * book.sections.size());
    strings_.assign(book.strings.begin(), book.strings.end());
  }

  /// Each table is made in a statement of its own, since their order decides the bytes.
  std::string run() {
    const std::string title = about("title");
    const std::string fallbackId =
        title.empty() ? sources_.files().front().path.stem().string() : title;
    const std::string ownId = about("id").empty() ? fallbackId : about("id");
    const std::string id = book_.original ? book_.original->id : ownId;
    const auto texts = this->texts();
    const auto sections = this->sections();
    const auto types = this->types();
    const auto variables = this->variables();
    const auto history = this->history();
    const auto items = this->items();
    const auto files = this->files();
    const auto script = book_.script ? this->script(*book_.script) : Offset<format::Script>();
    const auto words = translations(book_.words);
    const auto keys = translations(book_.keys);
    const auto choices = this->choices();
    const auto nouns = this->nouns();
    const auto original =
        book_.original ? this->original(*book_.original) : Offset<format::Original>();
    format::FinishBookBuffer(
        out_, format::CreateBookDirect(out_, kFormatVersion, title.c_str(), about("author").c_str(),
                                       about("description").c_str(), id.c_str(), &assembly_.code,
                                       ir::stateSlotsOf(program_), &assembly_.constants, &strings_,
                                       &texts, &sections, &types, &variables, &history, &items,
                                       program_.layout.inventory, &files, &assembly_.lines, script,
                                       !about("id").empty(), unlessEmpty(book_.language),
                                       book_.isRightToLeft, unlessEmpty(words), unlessEmpty(keys),
                                       unlessEmpty(choices), unlessEmpty(nouns), original));
    return sealed();
  }

 private:
  std::string sealed() {
    strings_ = std::vector<std::uint8_t>();
    std::string bytes;
    bytes.reserve(expectedSize());
    bytes.append(reinterpret_cast<const char*>(out_.GetBufferPointer()), out_.GetSize());
    return seal(std::move(bytes));
  }

  /// A generous guess. A buffer that grows is copied, while what is never filled costs nothing.
  std::size_t expectedSize() const {
    return book_.strings.size() + 2 * kBytesPerSection * book_.sections.size() +
           std::span(assembly_.code).size_bytes() + std::span(assembly_.lines).size_bytes() +
           kMebibyte;
  }

  std::string about(const std::string& field) const {
    const auto found = book_.about.find(field);
    return found != book_.about.end() ? found->second : "";
  }

  std::string_view sourceOf(SourceRange range) const {
    const SourceFile& file = sources_.fileAt(range.begin);
    return std::string_view(file.text).substr(range.begin - file.offset, range.end - range.begin);
  }

  format::Slice addString(std::string_view string) {
    const format::Slice slice(strings_.size(), string.size());
    strings_.insert(strings_.end(), string.begin(), string.end());
    return slice;
  }

  std::vector<format::Slice> texts() {
    std::vector<format::Slice> texts;
    texts.reserve(book_.texts.size() + program_.messages.size());
    for (const model::StringSlice& text : book_.texts) texts.emplace_back(text.start, text.length);
    for (const std::string& message : program_.messages) texts.push_back(addString(message));
    return texts;
  }

  std::vector<format::Section> sections() {
    std::vector<format::Section> sections;
    sections.reserve(book_.sections.size());
    for (const model::Section& section : book_.sections) {
      const format::Slice name = addString(book_.routines[section.routine].name);
      sections.emplace_back(assembly_.entries[sections.size() + 1], section.number, name,
                            addString(section.title));
    }
    return sections;
  }

  std::vector<Offset<format::Type>> types() {
    std::vector<Offset<format::Type>> types;
    for (model::TypeId id = model::kInt; id < book_.types.all().size(); ++id) {
      const model::Type& type = book_.types[id];
      std::vector<std::uint32_t> parts(type.parts.size());
      std::ranges::transform(type.parts, parts.begin(), ir::storedType);
      const auto name = out_.CreateString(type.name);
      const auto members = out_.CreateVectorOfStrings(type.members);
      const auto labels =
          type.labels.empty() ? decltype(members)() : out_.CreateVectorOfStrings(type.labels);
      types.push_back(format::CreateType(out_, storedKindOf(type.kind), name, members,
                                         out_.CreateVector(parts), type.capacity, labels));
    }
    return types;
  }

  std::vector<Offset<format::Variable>> variables() {
    std::vector<Offset<format::Variable>> variables;
    for (const auto& [id, slot] : program_.layout.variables) {
      const Variable& variable = book_.variables[id];
      const Variable& owner =
          variable.kind == Variable::Kind::Initial ? book_.variables[id - 1] : variable;
      flatbuffers::Optional<std::uint32_t> shownIf;
      if (variable.shownIf) shownIf = program_.layout.variables.at(*variable.shownIf);
      indexes_.emplace(id, variables.size());
      variables.push_back(format::CreateVariableDirect(
          out_, roleOf(variable), variable.name.c_str(), unlessEmpty(variable.owner),
          ir::storedType(variable.type), slot, unlessEmpty(variable.label),
          unlessEmpty(variable.group), variable.minimum, unlessEmpty(variable.suffix), shownIf,
          owner.isPrivate));
    }
    for (const auto& [section, slot] : program_.layout.visits) {
      variables.push_back(format::CreateVariableDirect(out_, format::Role::Visits,
                                                       book_.routineOf(section).name.c_str(),
                                                       nullptr, ir::storedType(model::kInt), slot));
    }
    for (const auto& [index, slot] : program_.layout.deferredWhens) {
      const std::string condition(sourceOf(book_.whens[index].condition.range));
      variables.push_back(format::CreateVariableDirect(out_, format::Role::Once, condition.c_str(),
                                                       "~ when", ir::storedType(model::kBool),
                                                       slot));
    }
    return variables;
  }

  std::vector<std::uint32_t> history() const {
    std::vector<std::uint32_t> history(book_.history.size());
    std::ranges::transform(book_.history, history.begin(),
                           [&](model::VariableId id) { return indexes_.at(id); });
    return history;
  }

  std::vector<Offset<format::Item>> items() {
    std::vector<Offset<format::Item>> items;
    items.reserve(book_.items.size());
    for (const model::Item& item : book_.items)
      items.push_back(format::CreateItemDirect(out_, item.name.c_str(), item.label.c_str(),
                                               unlessEmpty(item.description),
                                               unlessEmpty(item.group)));
    return items;
  }

  std::vector<Offset<format::File>> files() {
    namespace fs = std::filesystem;
    const fs::path folder =
        fs::absolute(sources_.files().front().path).lexically_normal().parent_path();
    std::vector<Offset<format::File>> files;
    for (const SourceFile& file : sources_.files()) {
      const bool isLibrary = !file.library.empty();
      const fs::path name =
          isLibrary ? file.path
                    : fs::absolute(file.path).lexically_normal().lexically_relative(folder);
      files.push_back(format::CreateFileDirect(out_, name.generic_string().c_str(), isLibrary));
    }
    return files;
  }

  std::vector<Offset<format::Translation>> translations(const model::Translations& table) {
    std::vector<Offset<format::Translation>> rows;
    for (const auto& [original, translated] : table)
      rows.push_back(format::CreateTranslationDirect(out_, original.c_str(), translated.c_str()));
    return rows;
  }

  std::vector<format::ChoiceIdentity> choices() const {
    std::vector<format::ChoiceIdentity> rows;
    const std::vector<std::uint32_t>& code = assembly_.code;
    for (Address at = 0; at < code.size() && !book_.choiceIdentities.empty();
         at += kOpcodes[code[at]].size()) {
      if (static_cast<Opcode>(code[at]) != Opcode::Offer) continue;
      const auto found = book_.choiceIdentities.find(assembly_.originOf(at).begin);
      if (found != book_.choiceIdentities.end())
        rows.emplace_back(code[at + 1], save::cueOf(found->second));
    }
    std::ranges::stable_sort(rows, {}, &format::ChoiceIdentity::target);
    return rows;
  }

  std::vector<format::Noun> nouns() const {
    std::vector<format::Noun> rows;
    rows.reserve(book_.nouns.size());
    for (const auto& [name, noun] : book_.nouns)
      rows.emplace_back(name, noun.gender, noun.definite, noun.indefinite);
    return rows;
  }

  Offset<format::Original> original(const model::Original& source) {
    const auto texts = translations(source.texts);
    const auto passwords = translations(source.passwords);
    const auto loosePasswords = translations(source.loosePasswords);
    return format::CreateOriginalDirect(out_, source.edition, source.fingerprints.c_str(), &texts,
                                        &passwords, &loosePasswords);
  }

  Offset<format::Script> script(const ScriptSummary& summary) {
    std::vector<Offset<format::ScriptLine>> lines;
    for (const auto& [range, level] : summary.lines) {
      const auto text = out_.CreateString(sourceOf(range));
      lines.push_back(format::CreateScriptLine(out_, sources_.lineAt(range.begin), level, text));
    }
    return format::CreateScriptDirect(out_, static_cast<Word>(summary.character),
                                      static_cast<Word>(summary.stage), &lines);
  }

  const model::Book& book_;
  const ir::Program& program_;
  const Sources& sources_;
  backend::Assembly assembly_;
  std::vector<std::uint8_t> strings_;
  /// Of each variable in the stored table.
  std::map<model::VariableId, std::uint32_t> indexes_;
  flatbuffers::FlatBufferBuilder out_;
};

}  // namespace

std::string emit(const model::Book& book, const ir::Program& program, const Sources& sources) {
  return Emitter(book, program, sources).run();
}

}  // namespace ff

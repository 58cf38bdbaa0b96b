#include "compiler/frontend/import/manuscript/Phrases.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

/// As in "go straight back to the section no. 12".
constexpr std::ptrdiff_t kMaxPhraseLength = 8;

struct Phrase {
  Languages languages = 0;
  std::ptrdiff_t verb = 0;
  bool namesSection = false;
};

/// Reads backwards from `at`, for as long as all the words are of one language.
Phrase phraseBefore(TokenView sentence, std::ptrdiff_t at) {
  Languages possible = kAnyLanguage;
  Languages hasTo = 0;
  Languages hasAt = 0;
  Languages hasSection = 0;
  for (std::ptrdiff_t index = at - 1; index >= at - kMaxPhraseLength; --index) {
    const Token& token = sentence[index];
    if (token.isMark(U"§¶")) hasSection = kAnyLanguage;
    if (token.isMark(U"§¶([#№°.:-'’\"“«\t")) continue;
    const Languages isVerb =
        token.languagesAs(Role::Goto) |
        (token.languagesAs(Role::Turn, Role::Go, Role::Resume) & (hasTo | hasSection)) |
        (token.languagesAs(Role::Resume) & hasAt);
    if ((possible & isVerb) != 0)
      return {static_cast<Languages>(possible & isVerb), index, hasSection != 0};
    possible &= token.languagesAs(Role::To, Role::At, Role::Section, Role::Filler);
    if (possible == 0) break;
    hasTo |= token.languagesAs(Role::To);
    hasAt |= token.languagesAs(Role::At);
    hasSection |= token.languagesAs(Role::Section) & possible;
  }
  return {};
}

/// As in "bei 12 weiterlesen" and "12へ進む".
Languages languagesOfTrailer(TokenView sentence, std::ptrdiff_t at) {
  std::ptrdiff_t next = at + 1;
  while (next < at + 4 &&
         (sentence[next].isMark(U")]」』") ||
          (sentence[next].isUnspaced && sentence[next].languagesAs(Role::Section) != 0)))
    ++next;
  const Token& trailer = sentence[next];
  const Languages before = trailer.isUnspaced
                               ? kAnyLanguage
                               : sentence[at - 1].languagesAs(Role::To, Role::At, Role::Section);
  return trailer.languagesAs(Role::Trailer) & before;
}

/// As in "your STAMINA will return to 12".
bool hasScoreAsSubject(TokenView sentence, const Phrase& phrase) {
  if ((sentence[phrase.verb].languagesAs(Role::Back) & phrase.languages) == 0) return false;
  std::ptrdiff_t subject = phrase.verb - 1;
  if ((sentence[subject].languagesAs(Role::Filler) & phrase.languages) != 0) --subject;
  return (sentence[subject].languagesAs(Role::Score) & phrase.languages) != 0 &&
         !sentence[subject - 1].isNumber();
}

template <typename... Roles>
bool holdsAny(TokenView sentence, Languages spoken, Roles... roles) {
  return std::ranges::any_of(
      sentence, [&](const Token& token) { return (token.languagesAs(roles...) & spoken) != 0; });
}

/// Whether a number goes with the word at `noun`, as in "section no. 12".
bool isNumbered(TokenView sentence, std::ptrdiff_t noun) {
  std::ptrdiff_t next = noun + 1;
  while (next < noun + 3 &&
         (sentence[next].isMark(U".:#§°([") || sentence[next].languagesAs(Role::Filler) != 0))
    ++next;
  return sentence[next].mayNameSection() ||
         (sentence[noun].isUnspaced && sentence[noun - 1].isNumber());
}

/// The verb that sends the reader to the word at `noun`, as in "turn to the resulting paragraph".
const Token* verbLeadingTo(TokenView sentence, std::ptrdiff_t noun, Languages spoken) {
  constexpr std::ptrdiff_t kMaxAdjectives = 2;
  if (sentence[noun].isUnspaced)
    return sentence[noun + 1].languagesAs(Role::Trailer) != 0 ? &sentence[noun + 1] : nullptr;
  // "You turn to answer him."
  if ((sentence[noun - 1].languagesAs(Role::To) & sentence[noun].languagesAs(Role::Result) &
       kEnglish) != 0)
    return nullptr;
  for (std::ptrdiff_t at = noun; at >= noun - kMaxAdjectives && sentence[at].isWord(); --at) {
    if ((sentence[at].languagesAs(Role::Follower) & spoken) != 0) break;
    const Phrase phrase = phraseBefore(sentence, at);
    if ((phrase.languages & spoken) != 0) return &sentence[phrase.verb];
  }
  return nullptr;
}

/// As in "add them up, and turn there" and "the answer is the section to go to".
bool sendsToUnnamed(TokenView sentence, Languages spoken) {
  for (std::ptrdiff_t at = 0; at < sentence.size(); ++at) {
    const Languages leadsTo = sentence[at + 1].languagesAs(Role::To) & spoken;
    if ((sentence[at].languagesAs(Role::Turn) & leadsTo) != 0 ||
        ((sentence[at].languagesAs(Role::Go) & leadsTo) != 0 && !sentence[at + 2].isWord()))
      return true;
  }
  return false;
}

}  // namespace

Languages languagesOfPhraseBefore(TokenView sentence, std::ptrdiff_t at) {
  return phraseBefore(sentence, at).languages;
}

bool isLinkPhrase(TokenView sentence, std::ptrdiff_t at, Languages spoken) {
  if (languagesOfTrailer(sentence, at) != 0) return true;
  const Phrase phrase = phraseBefore(sentence, at);
  if (phrase.languages == 0) return false;
  // "If you have read section 12".
  if ((sentence[phrase.verb].languagesAs(Role::Resume) &
       sentence[phrase.verb - 1].languagesAs(Role::Perfect)) != 0)
    return false;
  if (phrase.namesSection) return true;
  if (hasScoreAsSubject(sentence, phrase)) return false;
  const Token& next = sentence[at + 1];
  if (!next.isWord()) return true;
  const bool isElided = sentence[at + 2].isMark(U"'’") && next.languagesAs(Role::If) == 0;
  if ((next.languagesAs(Role::Or, Role::If, Role::Follower) & phrase.languages) != 0 && !isElided)
    return true;
  if ((next.languagesAs(Role::Score, Role::Goods, Role::Unit) & (phrase.languages | spoken)) != 0)
    return false;
  return (sentence[phrase.verb].languagesAs(Role::Turn) & phrase.languages) != 0 &&
         (sentence[at - 1].languagesAs(Role::To) & phrase.languages) != 0;
}

bool asksForNumber(TokenView sentence, Languages spoken) {
  const auto is = [&](const Token& token, auto... roles) {
    return (token.languagesAs(roles...) & spoken) != 0;
  };
  const bool hasSum = holdsAny(sentence, spoken, Role::Arithmetic);
  const bool hasResult = holdsAny(sentence, spoken, Role::Result);
  const bool leadsBack = holdsAny(sentence, spoken, Role::Back);
  bool namesSection = false;
  bool hasLink = false;
  for (std::ptrdiff_t at = 0; at < sentence.size(); ++at) {
    const Token& word = sentence[at];
    hasLink = hasLink || (word.mayNameSection() && isLinkPhrase(sentence, at, spoken));
    if (!is(word, Role::Section, Role::Result, Role::Chapter) || is(word, Role::Abbreviation) ||
        isNumbered(sentence, at))
      continue;
    namesSection |= is(word, Role::Section);
    const Token* verb = verbLeadingTo(sentence, at, spoken);
    if (verb == nullptr) continue;
    // "Go to the section of the wall" has no number in it.
    if (hasSum || hasResult || (is(word, Role::Section) && (leadsBack || is(*verb, Role::Turn))))
      return true;
  }
  // "Subtract 20 from this section", but not "add the key to that section of your sheet".
  const bool hasAmount = hasResult || std::ranges::any_of(sentence, &Token::isNumber);
  if (namesSection && hasSum && hasAmount && !holdsAny(sentence, spoken, Role::Score, Role::Goods))
    return true;
  return !hasLink && hasResult && (hasSum || namesSection) && sendsToUnnamed(sentence, spoken);
}

std::optional<Pointer> findPointer(TokenView sentence, Languages spoken) {
  const auto is = [&](std::ptrdiff_t at, auto... roles) {
    return (sentence[at].languagesAs(roles...) & spoken) != 0;
  };
  for (std::ptrdiff_t at = 0; at < sentence.size(); ++at) {
    if (!is(at, Role::Next, Role::Epilogue) || (phraseBefore(sentence, at).languages & spoken) == 0)
      continue;
    const bool isBeforeNoun = is(at + 1, Role::Section, Role::Chapter);
    const Token& after = sentence[at + (isBeforeNoun ? 2 : 1)];
    if ((after.isWord() || after.isNumber()) &&
        (after.languagesAs(Role::If, Role::Or) & spoken) == 0)
      continue;
    if (is(at, Role::Epilogue)) return Pointer{Pointer::Target::Epilogue, sentence[at].span};
    if (isBeforeNoun || is(at - 1, Role::Section, Role::Chapter))
      return Pointer{Pointer::Target::Next, sentence[at].span};
  }
  return std::nullopt;
}

bool looksLikeRule(TokenView sentence, Languages spoken) {
  for (std::ptrdiff_t at = 0; at < sentence.size(); ++at) {
    const Token& word = sentence[at];
    const auto isAmount = [&](std::ptrdiff_t index) {
      return sentence[index].isNumber() && !isLinkPhrase(sentence, index, spoken);
    };
    const bool isScore = (word.languagesAs(Role::Score) & (spoken | kEnglish)) != 0;
    const bool isNamed = word.letters == Token::Case::Upper || word.isUnspaced ||
                         (word.letters == Token::Case::Capital && at > 0);
    if (isScore && (isNamed || isAmount(at + 1) || isAmount(at - 2) || isAmount(at - 3)))
      return true;
    if ((isScore || (word.languagesAs(Role::Goods) & spoken) != 0) && isAmount(at - 1)) return true;
  }
  return holdsAny(sentence, spoken, Role::Dice) ||
         (holdsAny(sentence, spoken, Role::If) && holdsAny(sentence, spoken, Role::Have));
}

bool saysStoryEnds(std::string_view text, Languages spoken) {
  const std::string words = unicode::folded(text);
  const std::size_t begin = std::min(words.find_first_not_of("-=~*[( "), words.size());
  const std::string bare = words.substr(begin, words.find_last_not_of("-=~*]).! ") + 1 - begin);
  for (std::size_t index = 0; index < languages().size(); ++index) {
    const Language& language = languages()[index];
    if ((spoken >> index & 1) == 0) continue;
    if (bare.size() <= 2 * language.theEnd.size() && bare == unicode::folded(language.theEnd))
      return true;
    const absl::string_view endings(language.endings.data(), language.endings.size());
    for (const auto phrase : absl::StrSplit(endings, '|')) {
      if (words.find(phrase.data(), 0, phrase.size()) != std::string::npos) return true;
    }
  }
  return false;
}

Spoken languagesOf(std::span<const Paragraph> paragraphs) {
  constexpr std::size_t kEnoughVotes = 5'000;
  constexpr std::size_t kVotesOfPhrase = 10;
  std::vector<std::size_t> votes(languages().size());
  std::size_t total = 0;
  Languages withPhrases = 0;
  const auto vote = [&](Languages candidates, std::size_t weight) {
    if (!std::has_single_bit(candidates)) return;
    votes[std::countr_zero(candidates)] += weight;
    total += weight;
  };
  for (const Paragraph& paragraph : paragraphs) {
    if (total > kEnoughVotes && withPhrases != 0) break;
    const std::vector<Token> tokens = tokenize(paragraph.text);
    for (std::ptrdiff_t at = 0; at < std::ssize(tokens); ++at) {
      if (const Meanings* meanings = tokens[at].meanings)
        vote(std::accumulate(meanings->begin(), meanings->end(), 0, std::bit_or()), 1);
      if (!tokens[at].isNumber()) continue;
      const Languages phrase = phraseBefore(tokens, at).languages | languagesOfTrailer(tokens, at);
      vote(phrase, kVotesOfPhrase);
      withPhrases |= phrase;
    }
  }

  Spoken spoken{static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin()), 0};
  spoken.isSure = (withPhrases >> spoken.main & 1) != 0;
  for (std::size_t index = 0; index < votes.size(); ++index) {
    if (index == spoken.main || votes[index] * 4 > total) spoken.all |= 1U << index;
  }
  return spoken;
}

}  // namespace ff::manuscript

#pragma once

#include "compiler/publish/paper/plan/Effects.h"
#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {

/// Settles the choices of words in a text that need no section of their own. A plural takes the
/// form that suits the blank for its number, and two forms of a word are printed as "he/she".
/// `secrets` are what play can change, and so what a choice of unlike words could give away.
Expr withWordsSettled(const Expr& text, const model::Book& book, const Simplifier& simple,
                      const Cells& secrets);

/// The reader knows a hidden member of an enum only by a number, so its name becomes a choice of
/// words.
Expr withHiddenNamesListed(const Expr& text, const model::Book& book, const Simplifier& simple);

/// Cuts a paragraph around the whole sentences that depend on a first visit, so that the rest of it
/// is printed only once.
std::vector<Expr> withFirstVisitsApart(const Expr& text, const Simplifier& simple);

}  // namespace ff::paper

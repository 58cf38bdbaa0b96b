#include <gtest/gtest.h>

#include <random>

#include "compiler/publish/map/LayoutPlan.h"
#include "compiler/publish/map/Svg.h"
#include "compiler/publish/map/TreeLayout.h"
#include "compiler/tools/native/Graphviz.h"
#include "test/unit/compiler/analysis/solve/Trials.h"
#include "test/unit/harness/Property.h"
#include "vm/Machine.h"

namespace ff::test {
namespace {

using map::Routing;
using map::Vertex;

map::StoryMap mapOfSource(const std::string& source) {
  return map::mapOf(Compilation("book.ff", {.read = [&](const auto&...) { return source; }}));
}

std::string laidOut(const map::StoryMap& map, bool isCancelled = false) {
  return map::svgOf(map, {}, [&](const std::string& dot) {
    return runGraphviz(dot, [&] { return isCancelled; });
  });
}

/// By a link of its own or of a trigger's, and perhaps through a variable.
bool showsWay(const map::StoryMap& map, std::size_t from, std::size_t to) {
  return std::ranges::any_of(map.links, [&](const map::Link& link) {
    if (link.from != from && map.vertices[link.from].kind != Vertex::Kind::Trigger) return false;
    const Vertex& next = map.vertices[link.to];
    if (next.kind != Vertex::Kind::Variable) return link.to == to;
    return next.name == "here" || std::ranges::any_of(map.links, [&](const map::Link& onward) {
             return onward.from == link.to &&
                    (onward.to == to || map.vertices[onward.to].name == "here");
           });
  });
}

/// The sections of one game, as positions in the book.
std::vector<std::size_t> playAtRandom(const Book& book, std::uint32_t seed) {
  std::vector<std::size_t> route;
  std::mt19937 picks(seed);
  Machine game(book, {.seed = seed, .stepLimit = 10'000});
  for (int signals = 0; signals < 200; ++signals) {
    const Signal signal = game.run();
    if (signal == Signal::Section) route.push_back(game.section() - &book.section(0));
    if (signal == Signal::Menu) game.choose(picks() % game.menu().size());
    if (signal == Signal::AskNumber) game.answer(game.state().question.min);
    if (signal == Signal::AskText) game.answer(std::string("word"));
  }
  return route;
}

TEST(Map, ShowsEveryWayThatAGameTakes) {
  forEachRandomBook([](const Compilation& compilation, std::uint32_t /*seed*/) {
    const map::StoryMap map = map::mapOf(compilation);
    const Book book = compilation.playable();
    bool hasMoved = false;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
      const std::vector<std::size_t> route = playAtRandom(book, seed);
      for (std::size_t step = 1; step < route.size(); ++step) {
        EXPECT_TRUE(showsWay(map, route[step - 1], route[step])) << "step " << step;
        EXPECT_FALSE(map.vertices[route[step]].isUnreachable);
        hasMoved = true;
      }
    }
    return hasMoved;
  });
}

TEST(Map, OnwardLinesMakeNoCircleAndReachEveryPlace) {
  expectProperty(
      [] {
        map::StoryMap map{.vertices = std::vector<Vertex>(anyFrom<std::size_t>(2, 200))};
        map.vertices.front().isStart = true;
        for (std::size_t to = 1; to < map.vertices.size(); ++to) {
          map.links.push_back({anyFrom<std::size_t>(0, to - 1), to});
          map.links.push_back({to, anyFrom<std::size_t>(0, map.vertices.size() - 1)});
        }
        const std::vector<Routing> routings = map::planOf(map).routings;

        std::vector<int> waysIn(map.vertices.size());
        for (std::size_t index = 0; index < routings.size(); ++index)
          waysIn[map.links[index].to] += routings[index] == Routing::Onward ? 1 : 0;
        RC_ASSERT(waysIn.front() == 0);
        std::vector<std::size_t> drawn = {0};
        for (std::size_t next = 0; next < drawn.size(); ++next) {
          for (std::size_t index = 0; index < routings.size(); ++index) {
            const map::Link& link = map.links[index];
            if (routings[index] == Routing::Onward && link.from == drawn[next] &&
                --waysIn[link.to] == 0)
              drawn.push_back(link.to);
          }
        }
        RC_ASSERT(drawn.size() == map.vertices.size());
      },
      60);
}

TEST(Map, ALargeOneHasNoPlaceOnAnotherOrUnderALine) {
  expectProperty(
      [] {
        map::StoryMap map{.vertices = std::vector<Vertex>(anyFrom<std::size_t>(1, 80))};
        const std::size_t last = map.vertices.size() - 1;
        std::vector<map::Extent> extents;
        for (std::size_t from = 0; from <= last; ++from) {
          extents.push_back({anyFrom(20, 200), anyFrom(1, 40), anyFrom(1, 90)});
          map.links.push_back({from, anyFrom(from, std::min(from + 3, last))});
          if (anyFrom(0, 3) == 0) map.links.push_back({from, anyFrom<std::size_t>(0, last)});
        }
        constexpr int kGap = 30;
        const map::TreeLayout layout(map, false);
        const std::vector<map::Position> at = layout.place(extents, kGap);

        for (std::size_t one = 0; one <= last; ++one) {
          RC_ASSERT(at[one].right - at[one].left >= extents[one].width);
          for (std::size_t other = 0; other < one; ++other) {
            RC_ASSERT(
                at[one].right < at[other].left || at[other].right < at[one].left ||
                at[one].middle + extents[one].below <= at[other].middle - extents[other].above ||
                at[other].middle + extents[other].below <= at[one].middle - extents[one].above);
          }
        }
        for (std::size_t index = 0; index < map.links.size(); ++index) {
          const map::Position from = at[map.links[index].from];
          const map::Position to = at[map.links[index].to];
          RC_ASSERT(layout.routings()[index] == Routing::Signpost || from.left == to.left ||
                    from.right + kGap == to.left || to.right + kGap == from.left);
        }
      },
      60);
}

TEST(Map, ShowsWhatCanBeReadOfABookWithErrors) {
  const map::StoryMap map = mapOfSource(R"(~ def circle(to: section)
    ~ circle(to, 3)
    -> (to)
== gate
~ if gold >
* Knock -> hall
* Dig -> nowhere
== hall
~ circle()
== hall
== )");
  ASSERT_EQ(map.vertices.size(), 4U);
  ASSERT_EQ(map.links.size(), 1U);
  EXPECT_EQ(map.links.front().choices, std::vector<std::string>{"Knock"});
  EXPECT_TRUE(std::ranges::none_of(map.vertices, &Vertex::isUnreachable));
  EXPECT_NE(laidOut(map).find(">hall</text>"), std::string::npos);
}

TEST(Map, AnEmptyBookHasAnEmptyMap) {
  const map::StoryMap map = mapOfSource("");
  EXPECT_TRUE(map.vertices.empty());
  EXPECT_NE(laidOut(map).find("<svg"), std::string::npos);
}

TEST(Map, CancellingStopsTheLayout) {
  const map::StoryMap map = mapOfSource("== gate\n~ win");
  EXPECT_THROW(laidOut(map, true), map::LayoutError);
}

}  // namespace
}  // namespace ff::test

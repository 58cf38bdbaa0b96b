#include <gtest/gtest.h>

#include <set>

#include "vm/Opcode.h"

namespace ff::test {
namespace {

std::set<std::string> testsOfSuite(std::string_view name) {
  std::set<std::string> tests;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    if (suite.name() != name) continue;
    for (int j = 0; j < suite.total_test_count(); ++j) tests.insert(suite.GetTestInfo(j)->name());
  }
  return tests;
}

TEST(OpcodeTable, EveryOpcodeHasATest) {
  const std::set<std::string> tests = testsOfSuite("Opcodes");
  for (const OpcodeInfo& opcode : kOpcodes) {
    const std::string name(opcode.name());
    EXPECT_TRUE(tests.contains(name + "/Narrated") && tests.contains(name + "/TextFree"))
        << "write TEST_P(Opcodes, " << name << ") in test/unit/vm/opcodes";
  }
}

/// The verifier reads operands backwards, so a run must stand before what gives its size.
TEST(OpcodeTable, EveryRunIsSizedByTheLastOperand) {
  using enum OperandKind;
  for (const OpcodeInfo& opcode : kOpcodes) {
    for (const OperandKind kind : opcode.operands()) {
      if (kind != InRun && kind != OutRun && kind != Pointee && kind != Prose) continue;
      const OperandKind last = opcode.operands().back();
      EXPECT_TRUE(last == Length || last == Type) << opcode.name();
    }
  }
}

}  // namespace
}  // namespace ff::test

// A table's schema: what each column is taken for, and that a later file reads as the training file did.
#include <algorithm>
#include <cmath>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "io/text/written_date.h"
#include "support/errors.h"
#include "tasks/pipeline.h"
#include "tasks/table/table_task.h"

namespace everygrad::testing {
namespace {

using Texts = std::vector<std::string>;

io::Table table(const std::string& text, const io::TableOptions& options = {}) {
  return io::read_table(io::bytes_of(text), options);
}

/// A header, and `count` rows.
std::string csv(const std::string& header, int count, const std::function<std::string(int)>& row) {
  std::string text = header + "\n";
  for (int i = 0; i < count; ++i) text += row(i) + "\n";
  return text;
}

/// A number from 0 to 9.99 that depends on both arguments in no order.
double scattered(int row, int column = 0) {
  return static_cast<double>(Generator{static_cast<uint64_t>(column), static_cast<uint64_t>(row)}.next() % 1000) / 100;
}

tasks::Job job_of(const std::string& text, const tasks::TableJobOptions& options = {}) {
  return tasks::table_job(table(text), "y", options, {.steps = 600});
}

/// The trained model, as its file gives it back.
tasks::Pipeline trained(const tasks::Job& job) {
  job.trainer()->fit().get();
  return tasks::load_pipeline(job.pipeline().save().get());
}

double value_for(const tasks::Pipeline& model, const std::string& text) {
  return model.predict(table(text)).get()[0].value;
}

const tasks::Column& first_column(const tasks::Job& job) {
  return static_cast<const tasks::TableTask&>(job.pipeline().impl().task()).schema.columns[0];
}

::testing::AssertionResult has_note(const tasks::Job& job, const std::string& part) {
  for (const std::string& note : job.notes()) {
    if (note.find(part) != note.npos) return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << ::testing::PrintToString(job.notes());
}

TEST(TableSchema, CategoriesMatchWhateverTheirSpelling) {
  const Texts blends = {"dark roast", "café", "007", "Straße", ""};
  const tasks::Pipeline model =
      trained(job_of(csv("a,y", 200, [&](int i) { return concat(blends[i % 5], ",", i % 5 * 10, ".5"); })));
  const std::pair<const char*, int> spellings[] = {
      {"Dark  Roast", 0}, {"DARK\u00a0ROAST", 0}, {"CAFE\u0301", 1}, {"7", 2}, {"7.0", 2}, {"STRASSE", 3}, {"N/A", 4}};
  for (const auto& [text, place] : spellings)
    EXPECT_NEAR(value_for(model, concat("a,b\n", text, ",x\n")), place * 10 + 0.5, 1) << text;
}

TEST(TableSchema, SpellingsStayApartOnlyWhereTheTargetsDiffer) {
  const Texts genes = {"AA", "Aa", "aa"};
  EXPECT_EQ(
      first_column(job_of(csv("a,y", 120, [&](int i) { return concat(genes[i % 3], ",", i % 3 * 20 + scattered(i)); })))
          .categories.size(),
      3U);
  const Texts towns = {"Oslo", "oslo", "OSLO", "Bern"};
  EXPECT_EQ(
      first_column(job_of(csv("a,y", 120,
                              [&](int i) { return concat(towns[i % 4], ",", (i % 4 == 3 ? 20 : 0) + scattered(i)); })))
          .categories.size(),
      2U);
}

TEST(TableSchema, ManyCategoriesAreKeptWhereEachHasPlentyOfRows) {
  const auto kept = [](int rows) {
    const std::string text = csv("a,y", rows, [](int i) { return concat("shop", i % 150, ",", scattered(i)); });
    return first_column(job_of(text)).categories.size();
  };
  EXPECT_EQ(kept(3000), 100U);
  EXPECT_EQ(kept(15000), 150U);
}

TEST(TableSchema, TrueAndFalseMatchInEverySpelling) {
  for (const Texts& words : {Texts{"False", "True"}, Texts{"0", "1"}, Texts{"no", "yes"}}) {
    const tasks::Pipeline model =
        trained(job_of(csv("a,y", 100, [&](int i) { return concat(words[i % 2], ",", i % 2 * 40, ".5"); })));
    for (const char* yes : {"1", "1.0", "TRUE", "Y", "WAHR"})
      EXPECT_NEAR(value_for(model, concat("a\n", yes)), 40.5, 1) << yes;
    for (const char* no : {"0", "false", "No"}) EXPECT_NEAR(value_for(model, concat("a\n", no)), 0.5, 1) << no;
    EXPECT_TRUE(throws(ErrorKind::format, {"row 2", "maybe"}, [&] { value_for(model, "a\nmaybe"); }));
  }
}

TEST(TableSchema, LabelsKeepTheirSpelling) {
  for (const Texts& labels : {Texts{"007", "042", "100"}, Texts{"1.1", "1.10", "1.2"}, Texts{"1", "2", "None"},
                              Texts{"A", "B", "a"}, Texts{"0.0", "1.0", "2.0"}}) {
    const std::string text =
        csv("a,y", 90, [&](int i) { return concat(i % 3 * 20 + scattered(i), ",", labels[i % 3]); });
    EXPECT_EQ(job_of(text, {.task = "classification"}).pipeline().classes(), labels);
  }
  const tasks::Job job = job_of(csv("a,y", 90, [](int i) {
    return concat(i % 2 * 20 + scattered(i), ",", i % 2 ? "dog" : i % 8 ? "cat" : "Cat");
  }));
  EXPECT_EQ(job.pipeline().classes(), (Texts{"cat", "dog"}));
  EXPECT_TRUE(has_note(job, "\"Cat\" is taken for \"cat\""));
  EXPECT_EQ(trained(job).evaluate(table("a,y\n5,CAT\n25,Dog\n")).get().at("accuracy"), 1);
}

TEST(TableSchema, TheDecimalMarkIsKept) {
  const std::string text = csv(
      "a\ty", 200, [](int i) { return concat(1 + i % 3, ".", 100 + i % 7 * 100, "\t", 1 + i % 3, ",", 1 + i % 7); });
  const tasks::Pipeline model = trained(job_of(text));
  EXPECT_NEAR(value_for(model, "a\tb\n2.500\tx\n"), 2.5, 0.1);
  EXPECT_NEAR(value_for(model, "a,b\n2500.0,x\n"), 2.5, 0.1);
  EXPECT_TRUE(throws(ErrorKind::format, {"decimal"}, [&] { value_for(model, "a,b\n2.500,x\n"); }));
}

TEST(TableSchema, IdentifiersAreKnownByTheirValues) {
  const std::function<int(int)> identifiers[] = {[](int i) { return i; }, [](int i) { return 5000 + 3 * i; },
                                                 [](int i) { return 90000 - i; },
                                                 [](int i) { return 300 + i / 100 * 100 + i * 37 % 100; }};
  for (const auto& number : identifiers) {
    const std::string text =
        csv("n,a,y", 200, [&](int i) { return concat(number(i), ",", scattered(i), i < 100 ? ",green" : ",ripe"); });
    EXPECT_EQ(job_of(text).pipeline().columns(), Texts{"a"}) << number(0);
    EXPECT_TRUE(has_note(job_of(text), "\"n\" is left out"));
    EXPECT_EQ(job_of(text, {.kinds = {{"N", "number"}}}).pipeline().columns(), (Texts{"n", "a"}));
  }
  const std::function<int(int)> quantities[] = {[](int i) { return 1820 + i; }, [](int i) { return 1'700'000'000 + i; },
                                                [](int i) { return 150 + i; }, [](int i) { return i * i * 7; }};
  for (const auto& number : quantities) {
    const std::string text =
        csv("n,a,y", 200, [&](int i) { return concat(number(i), ",", scattered(i), ",", i + scattered(i)); });
    EXPECT_EQ(job_of(text).pipeline().columns(), (Texts{"n", "a"})) << number(0);
  }
  EXPECT_EQ(job_of(csv("x,y", 50, [](int i) { return concat(i, ",", 2 * i + 1); })).pipeline().columns(), Texts{"x"});
}

TEST(TableSchema, DigitsAreCategoriesOnlyOnEvidence) {
  const auto is_code = [](const std::function<std::string(int)>& cell, const std::function<double(int)>& level,
                          const tasks::TableJobOptions& options = {}) {
    const std::string text =
        csv("a,y", 600, [&](int i) { return concat(cell(i % 30), ",", level(i % 30) + scattered(i, 1)); });
    return !first_column(job_of(text, options)).categories.empty();
  };
  const auto one_width = [](int code) { return concat(10000 + 731 * code); };
  const auto unordered = [](int code) { return 10 * scattered(code); };
  const auto rising = [](int code) { return 3.0 * code; };
  EXPECT_TRUE(is_code(one_width, unordered));
  EXPECT_TRUE(is_code([](int code) { return concat(code < 10 ? "0" : "", code); }, rising));
  EXPECT_FALSE(is_code(one_width, rising));
  EXPECT_FALSE(is_code(one_width, [](int code) { return 30 * std::sin(code / 3.0); }));
  EXPECT_FALSE(is_code(one_width, [](int) { return 0.0; }));
  EXPECT_FALSE(is_code([](int code) { return concat(code); }, unordered));
  EXPECT_TRUE(is_code(one_width, rising, {.kinds = {{"a", "category"}}}));
  EXPECT_FALSE(is_code(one_width, unordered, {.kinds = {{"a", "number"}}}));
}

TEST(TableSchema, AWordAmongNumbersIsKeptIfItRepeats) {
  const Texts counts = {"0", "1", "2", "0", "1", "2", "0", "1", "", "3+"};
  const tasks::Pipeline model = trained(job_of(csv("a,y", 300, [&](int i) {
    return concat(counts[i % 10], ",", i % 10 == 9 ? 60 : i % 10 == 8 ? 10 : i % 10 % 3 * 20, ".5");
  })));
  EXPECT_NEAR(value_for(model, "a\n3+\n"), 60.5, 2);
  EXPECT_NEAR(value_for(model, "a\n2\n"), 40.5, 2);
  EXPECT_NEAR(value_for(model, "a\nNA\n"), 10.5, 2);
  EXPECT_EQ(model.columns(), Texts{"a"});

  const std::string mistyped =
      csv("a,y", 50, [](int i) { return concat(i == 7 ? "1o.5" : concat(scattered(i)), ",", i); });
  EXPECT_TRUE(throws(ErrorKind::format, {"row 9", "1o.5", "--kind"}, [&] { job_of(mistyped); }));
  EXPECT_TRUE(first_column(job_of(mistyped, {.kinds = {{"a", "number"}}})).words == Texts{"1o.5"});
}

std::string clean_row(int i) {
  return concat(scattered(i), ",", scattered(i, 1), ",", 5 * scattered(i) + scattered(i, 1));
}

double error_after(const std::string& training) {
  return trained(job_of(training))
      .evaluate(table(csv("a,b,y", 100, [](int i) { return clean_row(1000 + i); })))
      .get()
      .at("mae");
}

TEST(TableSchema, AFewWildCellsRuinNothing) {
  for (const std::string wild : {"99999999,1,20", "-1e30,1,20", "1,1,99999999", "1,1,-9999"})
    EXPECT_LT(error_after(csv("a,b,y", 300, [&](int i) { return i % 100 == 50 ? wild : clean_row(i); })), 1) << wild;
  EXPECT_LT(error_after(csv("a,b,y", 300,
                            [](int i) { return i % 8 == 0 ? concat("-999,", scattered(i, 1), ",25") : clean_row(i); })),
            1);
  EXPECT_TRUE(
      has_note(job_of(csv("a,b,y", 300, [](int i) { return i == 50 ? "1,1,1e9" : clean_row(i); })), "left out row 52"));
}

TEST(TableSchema, ARowOfTotalsIsLeftOutAndNamed) {
  double a = 0, b = 0;
  const std::string rows = csv("", 30, [&](int i) {
    a += scattered(i);
    b += scattered(i, 1);
    return concat(i % 2 ? "north," : "south,", clean_row(i));
  });
  const std::string totals = concat("Summe,", a, ",", b, ",", 5 * a + b);
  EXPECT_TRUE(has_note(job_of("n,a,b,y" + rows + totals), "row 32, which holds the totals"));
  EXPECT_TRUE(has_note(job_of("n,a,b,y" + rows + totals + "\nMean,5,5,30"), "row 32, which holds the totals"));
  EXPECT_TRUE(has_note(job_of("n,a,b,y\n" + totals + rows), "row 2, which holds the totals"));
  EXPECT_FALSE(has_note(job_of("n,a,b,y" + rows), "left out"));
}

TEST(TableSchema, AColumnThatWasConstantChangesNothing) {
  const tasks::Pipeline model = trained(job_of(csv(
      "a,b,c,y", 200, [](int i) { return concat(scattered(i), ",500,", i % 2 ? "7" : "", ",", 2 * scattered(i)); })));
  EXPECT_EQ(value_for(model, "a,b,c\n5,650,9000\n"), value_for(model, "a,b,c\n5,500,7\n"));
}

TEST(TableSchema, NumbersFarFromZeroKeepTheirPrecision) {
  const auto far = [](double number) { return std::to_string(1.7e9 + number); };
  const tasks::Pipeline model =
      trained(job_of(csv("a,y", 300, [&](int i) { return concat(far(scattered(i)), ",", far(2 * scattered(i))); })));
  EXPECT_NEAR(value_for(model, "a\n" + far(3)), 1.7e9 + 6, 0.2);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"\"a\"", "float32"}, [&] { model.export_onnx().get(); }));
}

TEST(TableSchema, HeldOutRowsShapeNothing) {
  const auto text = [](const std::vector<int64_t>& changed) {
    return csv("a,b,y", 100, [&](int i) {
      return concat(std::ranges::count(changed, i) > 0 ? "77.5,lilac" : concat(scattered(i), i % 3 ? ",red" : ",blue"),
                    ",", i % 2);
    });
  };
  const tasks::Job first = job_of(text({})), second = job_of(text(first.validation_indices()));
  EXPECT_EQ(tasks::describe(second.pipeline().impl().spec), tasks::describe(first.pipeline().impl().spec));
}

/// Sales that depend on the weekday. `write` is given the day, the month and the year.
std::string sales(int first, int count, const std::function<std::string(int, int, int)>& write) {
  return csv("when,y", count, [&](int i) {
    const io::CalendarDay day = io::calendar_day(18700 + first + i);
    return concat(write(day.day, day.month, day.year), ",", day.weekday >= 6 ? 30 : 10, ".5");
  });
}

TEST(TableDates, EverySpellingGivesTheSameModel) {
  const auto iso = [](int day, int month, int year) { return concat(year, "-", month, "-", day); };
  const auto british = [](int day, int month, int year) { return concat(day, "/", month, "/", year % 100); };
  const auto american = [](int day, int month, int year) { return concat(month, "/", day, "/", year); };
  const tasks::Pipeline model = trained(job_of(sales(0, 200, iso))),
                        of_british = trained(job_of(sales(0, 200, british)));
  EXPECT_LT(model.evaluate(table(sales(200, 30, american))).get().at("mae"), 1.5);
  EXPECT_EQ(model.column_kinds().at("when"), "date");
  // The 3rd of April 2021 was a Saturday, and the 4th of March a Thursday.
  EXPECT_EQ(value_for(of_british, "when\n3/4/21\n"), value_for(model, "when\n2021-04-03\n"));
  EXPECT_NEAR(value_for(trained(job_of(sales(0, 200, american))), "when\n3/4/2021\n"), 10.5, 1);
  EXPECT_TRUE(throws(ErrorKind::format, {"row 2", "ambiguous"}, [&] { value_for(model, "when\n3/4/2021\n"); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"soon", "not a date"}, [&] { value_for(model, "when\nsoon\n"); }));

  const std::string monthly =
      csv("when,y", 36, [](int i) { return concat(1 + i % 12, "/1/", 2020 + i / 12, ",", i, ".5"); });
  EXPECT_TRUE(throws(ErrorKind::format, {"row 3", "month-first"}, [&] { job_of(monthly); }));
  EXPECT_TRUE(has_note(job_of(monthly, {.kinds = {{"when", "month-first"}}}), "month-first dates"));
  EXPECT_TRUE(throws(ErrorKind::format, {"another order"}, [&] { job_of(monthly + "13/1/2020,1\n1/13/2020,1\n"); }));
}

TEST(TableText, WordsThatMatterAreLearntAndOthersLeftOut) {
  const Texts topics = {"Refund", "courier", "密码"};
  const std::string text = csv("note,name,a,y", 300, [&](int i) {
    return concat("about ", topics[i % 3], " no ", i, ",n", scattered(i, 2), " x", scattered(i, 3), ",", scattered(i),
                  ",", topics[i % 3], "s");
  });
  const tasks::Job job = job_of(text);
  EXPECT_TRUE(has_note(job, "\"name\" is left out"));
  const tasks::Pipeline model = trained(job);
  const auto answers = model.predict(table("note,a\nREFUNDED please,1\n忘记密码了,2\n,3\n")).get();
  EXPECT_EQ(answers.at(0).label + answers.at(1).label, "Refunds密码s");
  EXPECT_LT(answers.at(2).value, 0.8);
  EXPECT_EQ(job.report().get().columns.at(0).column, "note");
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"\"note\"", "ONNX"}, [&] { model.export_onnx().get(); }));
}

TEST(TableClasses, ARareOneIsFoundAndItsProbabilityStaysTrue) {
  // A twentieth of the rows are flagged, and a quarter of those are fraud.
  const tasks::Pipeline model = trained(job_of(
      csv("flag,y", 1600, [](int i) { return concat(i % 20 == 0 ? "on," : "off,", i % 80 == 0 ? "fraud" : "fine"); })));
  const auto answers = model.predict(table("flag\non\noff\n")).get();
  EXPECT_EQ(answers.at(0).label + answers.at(1).label, "fraudfine");
  EXPECT_NEAR(answers[0].value, 0.25, 0.1);
}

TEST(TableSplit, AColumnHoldsOutTheLatestRowsOrWholeGroups) {
  const std::string text = csv("year,patient,a,y", 100, [](int i) {
    return concat(2000 + i * 7 % 10, ",", i % 20, ",", scattered(i), ",", i % 3);
  });
  const std::vector<int64_t> latest = job_of(text, {.split_by = "year"}).validation_indices();
  EXPECT_EQ(latest.size(), 20U);
  for (const int64_t row : latest) EXPECT_GE(row * 7 % 10, 8);
  const tasks::Job grouped = job_of(text, {.split_by = "Patient"});
  std::set<int64_t> patients;
  for (const int64_t row : grouped.validation_indices()) patients.insert(row % 20);
  EXPECT_EQ(5 * patients.size(), grouped.validation_indices().size());
  EXPECT_EQ(grouped.pipeline().columns(), (Texts{"year", "a"}));
}

TEST(TableSplit, AJobOnFewRowsEndsByFittingOnThemAllUnlessItsLengthIsGiven) {
  const io::Table rows = table(csv("a,y", 60, [](int i) { return concat(scattered(i), ",", 2 * scattered(i)); }));
  for (const std::optional<int64_t> steps : {std::optional<int64_t>(), std::optional<int64_t>(50)}) {
    const tasks::Job job = tasks::table_job(rows, "y", {}, {.steps = steps});
    const double held_out = job.trainer()->fit().get().metrics.at("val_mae");
    EXPECT_EQ(job.report().get().is_before_refit, !steps);
    EXPECT_NEAR(job.report().get().metrics.at("mae"), held_out, 1e-5);
  }
}

TEST(TableSplit, EachClassGivesItsShareAndKeepsARow) {
  const auto label = [](int64_t i) { return i < 200 ? concat("common", i % 4 / 3) : concat("rare", i % 8); };
  const io::Table rows = table(csv("a,y", 212, [&](int i) { return concat(scattered(i), ",", label(i)); }));
  for (int seed = 0; seed < 20; ++seed) {
    std::map<std::string, int> kept;
    for (int i = 0; i < 212; ++i) ++kept[label(i)];
    for (const int64_t row : tasks::table_job(rows, "y", {}, {.seed = seed}).validation_indices()) --kept[label(row)];
    EXPECT_NEAR(kept["common0"], 120, 1);
    EXPECT_NEAR(kept["common1"], 40, 1);
    for (const auto& [name, count] : kept) EXPECT_GT(count, 0) << name;
  }
}

TEST(TableResuming, OnlyTheSameDataGoesOn) {
  const auto text = [](const Texts& labels, double first, const char* delimiter) {
    return csv(concat("a", delimiter, "y"), 40,
               [&](int i) { return concat(i == 0 ? first : scattered(i), delimiter, labels[i % 2]); });
  };
  const tasks::Job stopped = job_of(text({"cat", "dog"}, 1, ","));
  for (int i = 0; i < 3; ++i) stopped.trainer()->advance().get();
  const io::Bytes checkpoint = stopped.trainer()->save_checkpoint().get();
  for (const std::string& other : {text({"dog", "cat"}, 1, ","), text({"cat", "dog"}, 1.01, ",")}) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another run"},
                       [&] { job_of(other).trainer()->load_checkpoint(checkpoint); }));
  }
  const tasks::Job saved_again = job_of(text({"cat", "dog"}, 1, "\t"));
  saved_again.trainer()->load_checkpoint(checkpoint);
  EXPECT_EQ(saved_again.trainer()->summary().step, stopped.trainer()->summary().step);
}

}  // namespace
}  // namespace everygrad::testing

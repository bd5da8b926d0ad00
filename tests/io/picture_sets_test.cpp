// Reading a folder of pictures erases no subject, and takes each class from its folder's name.
#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/png.h"

namespace everygrad::testing {
namespace {

using Ints = std::vector<int32_t>;
using Samples = std::vector<int>;
using Texts = std::vector<std::string>;

std::string flat(int level, int height = 8, int width = 8, int depth = 8) {
  return png(height, width, [&](int, int) { return Samples{level}; }, depth);
}

/// The grey of each pixel.
Ints greys(const std::string& file, io::ImageOptions options = {}) {
  options.channels = 1;
  return io::decode_image(io::bytes_of(file), options).get().to(DType::int32).flatten().to_vector<int32_t>();
}

TEST(PicturePixels, GammaIsIgnoredAndOrientationObeyed) {
  const auto ramp = [](int y, int x) { return Samples{100 + 10 * y + x}; };
  EXPECT_EQ(greys(png(1, 2, ramp, 8, png_chunk("gAMA", big_endian(100'000)))), (Ints{100, 101}));
  const std::string turn = std::string("MM\0*", 4) + big_endian(8) + big_endian(1, 2) + big_endian(0x112, 2) +
                           big_endian(3, 2) + big_endian(1) + big_endian(6 << 16) + big_endian(0);
  EXPECT_EQ(greys(png(2, 2, ramp, 8, png_chunk("eXIf", turn))), (Ints{110, 100, 111, 101}));
}

TEST(PicturePixels, TheBackgroundNeverHidesTheSubject) {
  const auto icon = [](const Samples& inks) {
    return png(1, 3, [&](int, int x) {
      return x < std::ssize(inks) ? Samples{inks[x], inks[x], inks[x], 255} : Samples(4, 0);
    });
  };
  EXPECT_EQ(greys(icon({0})), (Ints{0, 255, 255}));
  EXPECT_EQ(greys(icon({250})), (Ints{250, 0, 0}));
  EXPECT_EQ(greys(icon({255, 0})), (Ints{255, 0, 128}));
  EXPECT_EQ(greys(icon({250}), {.background = 255}), (Ints{250, 255, 255}));
}

TEST(PicturePixels, SixteenBitsKeepADimSubject) {
  const auto levels = [](int step, int first = 0) {
    return png(1, 4, [&](int, int x) { return Samples{first + x * step}; }, 16);
  };
  EXPECT_EQ(greys(levels(20)), (Ints{0, 85, 170, 255}));
  EXPECT_EQ(greys(levels(20, 30'000)), (Ints{0, 85, 170, 255}));
  EXPECT_EQ(greys(levels(257 * 60)), (Ints{0, 60, 120, 180}));
  EXPECT_EQ(greys(levels(20), {.levels = {0, 255}}), (Ints{0, 20, 40, 60}));
  std::string damaged = levels(20);
  damaged[damaged.size() - 22] ^= 1;
  EXPECT_TRUE(throws(ErrorKind::format, {"damaged"}, [&] { greys(damaged); }));
}

TEST(PicturePixels, TheWholePictureIsKeptUnlessCroppingIsAskedFor) {
  const std::string strip = png(2, 4, [](int, int x) { return Samples{50 * x}; });
  const Ints padded = greys(strip, {.size = 4});
  EXPECT_EQ(padded, (Ints{0, 50, 100, 150, 0, 50, 100, 150, 0, 50, 100, 150, 0, 50, 100, 150}));
  EXPECT_EQ(greys(strip, {.size = 4, .fit = "stretch", .interpolation = "bilinear"}), padded);
  EXPECT_EQ(greys(strip, {.size = 2, .fit = "crop"}), (Ints{50, 100, 50, 100}));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"fit", "zoom"}, [&] { greys(strip, {.fit = "zoom"}); }));
}

/// A folder in memory.
io::LabelledImages read(const std::map<std::string, std::string>& files, const io::ImageOptions& options = {}) {
  io::Folder folder{"folder"};
  for (const auto& [name, content] : files) folder.files.push_back(name);
  folder.read = [&](const std::string& name) -> Future<std::optional<io::Bytes>> {
    const std::span<const std::byte> bytes = io::bytes_of(files.at(name));
    co_return io::Bytes(bytes.begin(), bytes.end());
  };
  return io::read_images(folder, options).get();
}

io::LabelledImages read_paths(const Texts& folders) {
  std::map<std::string, std::string> files;
  for (const std::string& folder : folders) files[folder + "/1.png"] = flat(0);
  return read(files);
}

TEST(PictureFolders, ASplitsFolderIsNeverAClass) {
  const Texts layouts[] = {
      {"training_set/a", "training_set/b", "test_set/b"},
      {"seg_train/seg_train/a", "seg_train/seg_train/b", "seg_test/seg_test/B", "seg_pred/seg_pred"},
      {"archive/data/TrainImages/a", "archive/data/TrainImages/b", "archive/data/val2017/b"},
      {"train/a", "train/b", "valid/b", "test"},
      {"a/train", "a/val", "b/train"},
  };
  for (const Texts& layout : layouts) {
    const io::LabelledImages set = read_paths(layout);
    EXPECT_EQ(set.classes, (Texts{"a", "b"})) << layout[0];
    EXPECT_EQ(set.labels.to_vector<int32_t>(), (Ints{0, 1})) << layout[0];
    EXPECT_EQ(set.test_labels.to_vector<int32_t>(), Ints{layout[0] == "a/train" ? 0 : 1}) << layout[0];
  }
  for (const Texts& classes :
       {Texts{"bus", "train"}, Texts{"beaker", "test_tube", "train"}, Texts{"negative_test", "positive_test"}})
    EXPECT_EQ(read_paths(classes).classes, classes);
  EXPECT_TRUE(throws(ErrorKind::format, {"train is a split"}, [] { read_paths({"train", "test"}); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"a class or a split"},
                     [] { read_paths({"train/steam", "train/diesel", "bus/city"}); }));
}

TEST(PictureFolders, TheSizeSuitsMostPictures) {
  const auto size_for = [](const std::vector<Shape>& sizes) {
    std::map<std::string, std::string> files;
    for (const Shape& size : sizes)
      files[concat("a/", files.size(), ".png")] = flat(0, static_cast<int>(size[0]), static_cast<int>(size[1]));
    return read(files).images.shape().slice(2, 4);
  };
  EXPECT_EQ(size_for({{4, 4}, {32, 24}, {32, 24}}), (Shape{32, 24}));
  EXPECT_EQ(size_for({{4, 4}, {90, 120}, {120, 90}}), (Shape{64, 64}));
  EXPECT_EQ(size_for({{24, 96}, {24, 96}}), (Shape{24, 96}));
  EXPECT_EQ(size_for({{64, 256}, {64, 256}}), (Shape{32, 128}));
}

TEST(PictureFolders, SixteenBitLevelsAreTheFoldersAndStayWithTheModel) {
  const io::LabelledImages set = read({{"dim/1.png", flat(20, 8, 8, 16)}, {"lit/1.png", flat(120, 8, 8, 16)}});
  EXPECT_EQ(set.images.to(DType::int32).amax({1, 2, 3}).to_vector<int32_t>(), (Ints{0, 255}));
  const tasks::Pipeline model = tasks::load_pipeline(tasks::image_job(set).pipeline().save().get());
  EXPECT_EQ(greys(flat(60, 8, 8, 16), model.image_options())[0], 102);
}

std::map<std::string, std::string> shades(const Texts& classes, int each = 10) {
  std::map<std::string, std::string> files;
  for (int kind = 0; kind < std::ssize(classes); ++kind) {
    for (int i = 0; i < each && !classes[kind].empty(); ++i)
      files[concat(classes[kind], "/", i, ".png")] = flat(100 * kind + i);
  }
  return files;
}

TEST(PictureJobs, ClassesAreMatchedByName) {
  const tasks::Job job = tasks::image_job(read(shades({"0", "1", "2"})), {}, {.steps = 150});
  job.trainer()->fit().get();
  EXPECT_EQ(job.pipeline().evaluate(read(shades({"", "1", "2"}))).get().at("accuracy"), 1);
  for (const Texts& others : {Texts{"1", "2", "3"}, Texts{"ant", "bee", "cow"}}) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"no class"},
                       [&] { job.pipeline().evaluate(read(shades(others))).get(); }));
  }
}

TEST(PictureJobs, TheDefaultsKeepLeftAndRightApart) {
  std::map<std::string, std::string> files;
  for (int i = 0; i < 40; ++i) {
    files[concat(i % 2 ? "left/" : "right/", i, ".png")] = png(
        8, 8, [&](int y, int x) { return x == (i % 2 ? 0 : 7) && y != i % 8 ? Samples{250, 0, 0} : Samples{0, 0, i}; });
  }
  const tasks::Job job = tasks::image_job(read(files));
  const Numbers last = job.trainer()->fit().get().history.back();
  EXPECT_LT(last.at("loss"), 0.01);
  EXPECT_LT(last.at("val_loss"), 0.01);
}

TEST(PictureJobs, ARareClassKeepsAPictureToTrainOn) {
  std::map<std::string, std::string> files = shades({"b"}, 9);
  files["a/1.png"] = flat(200);
  const io::LabelledImages set = read(files);
  for (int seed = 0; seed < 20; ++seed)
    EXPECT_GT(tasks::image_job(set, {}, {.seed = seed}).validation_indices().at(0), 0);
}

TEST(PictureJobs, OnlyTheSamePicturesLabelsAndBaseGoOn) {
  const io::LabelledImages set = read(shades({"a", "b"}));
  const auto base = [&](int64_t seed) {
    return tasks::load_pipeline(tasks::image_job(set, {}, {.seed = seed}).pipeline().save().get());
  };
  const io::Bytes checkpoint = tasks::image_job(set, {.base = base(1)}).trainer()->save_checkpoint().get();
  const auto resume = [&](const io::LabelledImages& images, int64_t seed) {
    tasks::image_job(images, {.base = base(seed)}).trainer()->load_checkpoint(checkpoint);
  };
  resume(set, 1);
  const io::Bytes of_own = tasks::image_job({set.images, set.labels, set.classes}).trainer()->save_checkpoint().get();
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another run", "data"}, [&] {
    tasks::image_job({set.images, set.labels.flip(0), set.classes}).trainer()->load_checkpoint(of_own);
  }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another run", "base"}, [&] { resume(set, 2); }));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"another run", "data"}, [&] { resume(read(shades({"b", "a"})), 1); }));
}

}  // namespace
}  // namespace everygrad::testing

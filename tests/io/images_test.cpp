// Pictures decode as Pillow's do, and folders of them become labelled images.
#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using Ints = std::vector<int32_t>;
using Texts = std::vector<std::string>;

std::string picture(const std::string& name) {
  return std::string(io::as_text(io::read_file((source_path("tests/fixtures/pictures") / name).string())));
}

Tensor decoded(const std::string& file, const io::ImageOptions& options = {}) {
  return io::decode_image(io::bytes_of(file), options).get();
}

TEST(Pictures, DecodeAndResizeAsInPillow) {
  for (const auto& [name, expected] :
       io::load_file(source_path("tests/fixtures/pictures/expected.npz").string()).tensors) {
    const Tensor image = name == "resized" ? decoded(picture("rgb.png"), {.size = 5, .fit = "crop"})
                                           : decoded(picture(name), {.background = 255});
    ASSERT_EQ(image.shape(), expected.shape()) << name;
    EXPECT_LE((image.to(DType::int32) - expected).abs().max().item<int32_t>(), 1) << name;
  }
  EXPECT_TRUE(equal(decoded(picture("rgb.png"), {.channels = 1})[0], decoded(picture("grey.png"))[0]).get());
}

TEST(Pictures, NameWhatIsWrongWithAFile) {
  for (const char* name : {"rgb.png", "turned1.jpg", "lossless.webp", "wide_interlaced.png"}) {
    const std::string whole = picture(name);
    EXPECT_TRUE(throws(ErrorKind::format, {"damaged"}, [&] { decoded(whole.substr(0, whole.size() - 30)); }));
  }
  std::string huge = picture("turned1.jpg");
  huge.replace(huge.find("\xff\xc0") + 5, 4, "\xf0\xf0\xf0\xf0");
  EXPECT_TRUE(throws(ErrorKind::format, {"pixels"}, [&] { decoded(huge); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"not a PNG, JPEG or WebP"}, [] { decoded("GIF89a"); }));
}

class ImageFolders : public ::testing::Test, public Scratch {
 protected:
  io::LabelledImages load(const io::ImageOptions& options = {}) {
    return io::read_images(io::open_folder(path()), options).get();
  }
};

TEST_F(ImageFolders, EachSubfolderIsAClassAndOtherFilesArePassedOver) {
  write("dog/a.PNG", picture("rgb.png"));
  write("cat/2020/b.jpeg", picture("turned6.jpg"));
  write("cat/c.png", picture("grey.png"));
  for (const char* stray : {"cat/.DS_Store", "cat/._c.png", "cat/Thumbs.db", "__MACOSX/cat/c.png", "notes.txt"})
    write(stray, "x");
  const io::LabelledImages set = load({.size = 8});
  EXPECT_EQ(set.classes, (Texts{"cat", "dog"}));
  EXPECT_EQ(set.labels.to_vector<int32_t>(), (Ints{0, 0, 1}));
  EXPECT_TRUE(equal(set.images[2], decoded(picture("rgb.png"), {.size = 8})).get());
  EXPECT_FALSE(set.test_images.defined());

  write("dog/phone.HEIC", "....ftypheic");
  write("dog/broken.jpg", picture("turned1.jpg").substr(0, 200));
  const io::LabelledImages rest = load({.size = 8});
  EXPECT_TRUE(equal(rest.images, set.images).get());
  const std::string notes = ::testing::PrintToString(rest.source.value().notes);
  for (const char* part : {"dog/phone.HEIC", "JPEG", "dog/broken.jpg", "damaged"})
    EXPECT_NE(notes.find(part), notes.npos) << notes;
  write("loose.png", picture("rgb.png"));
  EXPECT_TRUE(throws(ErrorKind::format, {"loose.png has no class"}, [&] { load(); }));
}

TEST_F(ImageFolders, TrainAndValAreSplits) {
  for (const char* name : {"Train/a/1.png", "Train/b/1.png", "val/b/2.png"}) write(name, picture("rgb.png"));
  const io::LabelledImages set = load();
  EXPECT_EQ(set.images.shape(), (Shape{2, 3, 12, 16}));
  EXPECT_EQ(set.test_labels.to_vector<int32_t>(), Ints{1});
  write("val/c/1.png", picture("rgb.png"));
  EXPECT_TRUE(throws(ErrorKind::format, {"val/c/1.png", "no pictures to train on"}, [&] { load(); }));
}

TEST_F(ImageFolders, CifarsFilesGiveTheirFineLabelsAndNames) {
  const std::string red = std::string(1024, '\xff') + std::string(2048, '\0');
  write("data_batch_1.bin", "\x09" + red);
  write("data_batch_2.bin", "\x01" + red + "\x02" + red);
  write("test_batch.bin", "\x03" + red);
  write("batches.meta.txt", "a\nb\nc\nd\ne\nf\ng\nh\ni\ntruck\n\n");
  const io::LabelledImages ten = load();
  EXPECT_EQ(ten.labels.to_vector<int32_t>(), (Ints{9, 1, 2}));
  EXPECT_EQ(ten.test_images.sum({0, 2, 3}).to_vector<int32_t>(), (Ints{255 * 1024, 0, 0}));
  EXPECT_EQ(ten.classes.back(), "truck");
  EXPECT_EQ(load({.size = 8, .channels = 1}).images.shape(), (Shape{3, 1, 8, 8}));
  EXPECT_EQ(io::load_cifar(io::bytes_of("\x13\x63" + red), 100).labels.item<int32_t>(), 99);
  write("test_batch.bin", "\x03" + red.substr(1));
  EXPECT_TRUE(throws(ErrorKind::format, {"test_batch.bin", "CIFAR-10"}, [&] { load(); }));
}

}  // namespace
}  // namespace everygrad::testing

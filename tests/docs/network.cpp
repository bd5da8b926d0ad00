// The samples of docs/distributed.md: `serve PORT` or `work LINK`. bindings/js/test/docs.test.ts runs them together.
#include <everygrad/distributed/network.h>
#include <everygrad/everygrad.h>

#include <iostream>

namespace eg = everygrad;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  eg::nn::Linear model(4, 4);
  const eg::Tensor inputs = eg::randn({256, 4});
  eg::data::TensorDataset dataset({inputs, inputs.argmax(1)});
  if (argv[1] == std::string_view("serve")) {
    eg::optim::Adam adam(model.parameters(), {.lr = 0.1});
    eg::data::DataLoader loader(dataset, {.batch_size = 16});
    const int port = std::stoi(argv[2]);
#include "samples/distributed_2.inc"
  } else {
    const std::string link = argv[2];
#include "samples/distributed_1.inc"
  }
  std::cout << (model.forward(inputs).argmax(1) == inputs.argmax(1)).to(eg::DType::float32).mean().item<float>();
}

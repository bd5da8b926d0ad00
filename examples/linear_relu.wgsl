// relu(x @ weight + bias) in one pass, for x [M, K], weight [K, N] and bias [N].
struct Sizes { m: i32, k: i32, n: i32 }
@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<storage, read> weight: array<f32>;
@group(0) @binding(3) var<storage, read> bias: array<f32>;
@group(0) @binding(4) var<storage, read_write> y: array<f32>;

// Each workgroup computes a 16x16 block of y, and loads the operands into these arrays one tile at a time.
var<workgroup> x_tile: array<array<f32, 16>, 16>;
var<workgroup> weight_tile: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_id) here: vec3u) {
  let row = i32(at.y);
  let column = i32(at.x);
  var sum = 0.0;
  for (var start = 0; start < sizes.k; start += 16) {
    let across = start + i32(here.x);
    let down = start + i32(here.y);
    x_tile[here.y][here.x] = select(0.0, x[row * sizes.k + across], row < sizes.m && across < sizes.k);
    weight_tile[here.y][here.x] = select(0.0, weight[down * sizes.n + column], down < sizes.k && column < sizes.n);
    workgroupBarrier();
    for (var k = 0; k < 16; k++) {
      sum += x_tile[here.y][k] * weight_tile[k][here.x];
    }
    workgroupBarrier();
  }
  if (row < sizes.m && column < sizes.n) {
    y[row * sizes.n + column] = max(sum + bias[column], 0.0);
  }
}

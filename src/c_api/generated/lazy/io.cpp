// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/autograd.h"
#include "everygrad/device.h"
#include "everygrad/io/adapters.h"
#include "everygrad/io/audio.h"
#include "everygrad/io/chats.h"
#include "everygrad/io/files.h"
#include "everygrad/io/images.h"
#include "everygrad/io/onnx.h"
#include "everygrad/io/table.h"
#include "everygrad/io/tensors.h"
#include "everygrad/io/text.h"
#include "everygrad/nn/lora.h"
#include "everygrad/tensor.h"
#include "io/hub/hub.h"

namespace everygrad::c_api {

constexpr Parameter k_io_Chats_has_pairs_0[] = {parameter<io::Chats>("self", true)};
static eg_value call_io_Chats_has_pairs_0(const Arguments& a) { return to_value(a.get<io::Chats>(0).has_pairs()); }
extern constexpr Overload k_io_Chats_has_pairs[] = {{k_io_Chats_has_pairs_0, call_io_Chats_has_pairs_0}};
static eg_value call_io_Chats_size_0(const Arguments& a) { return to_value(a.get<io::Chats>(0).size()); }
extern constexpr Overload k_io_Chats_size[] = {{k_io_Chats_has_pairs_0, call_io_Chats_size_0}};
constexpr Parameter k_io_LabelledAudio_classes_0[] = {parameter<io::LabelledAudio>("self", true)};
static eg_value call_io_LabelledAudio_classes_0(const Arguments& a) { return to_value(a.get<io::LabelledAudio>(0).classes()); }
extern constexpr Overload k_io_LabelledAudio_classes[] = {{k_io_LabelledAudio_classes_0, call_io_LabelledAudio_classes_0}};
static eg_value call_io_LabelledAudio_files_0(const Arguments& a) { return to_value(a.get<io::LabelledAudio>(0).files()); }
extern constexpr Overload k_io_LabelledAudio_files[] = {{k_io_LabelledAudio_classes_0, call_io_LabelledAudio_files_0}};
static eg_value call_io_LabelledAudio_notes_0(const Arguments& a) { return to_value(a.get<io::LabelledAudio>(0).notes()); }
extern constexpr Overload k_io_LabelledAudio_notes[] = {{k_io_LabelledAudio_classes_0, call_io_LabelledAudio_notes_0}};
constexpr Parameter k_io_OnnxModule_forward_0[] = {parameter<io::OnnxModule>("self", true), parameter<Tensor>("input", true)};
static eg_value call_io_OnnxModule_forward_0(const Arguments& a) { return to_value(a.get<io::OnnxModule>(0).forward(a.get<Tensor>(1))); }
constexpr Parameter k_io_OnnxModule_forward_1[] = {parameter<io::OnnxModule>("self", true), parameter<std::vector<Tensor>>("inputs", true)};
static eg_value call_io_OnnxModule_forward_1(const Arguments& a) { return to_value(a.get<io::OnnxModule>(0).forward(a.get<std::vector<Tensor>>(1))); }
extern constexpr Overload k_io_OnnxModule_forward[] = {{k_io_OnnxModule_forward_0, call_io_OnnxModule_forward_0}, {k_io_OnnxModule_forward_1, call_io_OnnxModule_forward_1}};
constexpr Parameter k_io_OnnxModule_input_names_0[] = {parameter<io::OnnxModule>("self", true)};
static eg_value call_io_OnnxModule_input_names_0(const Arguments& a) { return to_value(a.get<io::OnnxModule>(0).input_names()); }
extern constexpr Overload k_io_OnnxModule_input_names[] = {{k_io_OnnxModule_input_names_0, call_io_OnnxModule_input_names_0}};
static eg_value call_io_OnnxModule_output_names_0(const Arguments& a) { return to_value(a.get<io::OnnxModule>(0).output_names()); }
extern constexpr Overload k_io_OnnxModule_output_names[] = {{k_io_OnnxModule_input_names_0, call_io_OnnxModule_output_names_0}};
static eg_value call_io_OnnxModule_run_0(const Arguments& a) { return to_value(a.get<io::OnnxModule>(0).run(a.get<std::vector<Tensor>>(1)), a.owner()); }
extern constexpr Overload k_io_OnnxModule_run[] = {{k_io_OnnxModule_forward_1, call_io_OnnxModule_run_0}};
constexpr Parameter k_io_Table_column_name_0[] = {parameter<io::Table>("self", true), parameter<std::string_view>("column", true)};
static eg_value call_io_Table_column_name_0(const Arguments& a) { return to_value(a.get<io::Table>(0).column_name(a.get<std::string_view>(1))); }
extern constexpr Overload k_io_Table_column_name[] = {{k_io_Table_column_name_0, call_io_Table_column_name_0}};
constexpr Parameter k_io_Table_columns_0[] = {parameter<io::Table>("self", true)};
static eg_value call_io_Table_columns_0(const Arguments& a) { return to_value(a.get<io::Table>(0).columns()); }
extern constexpr Overload k_io_Table_columns[] = {{k_io_Table_columns_0, call_io_Table_columns_0}};
static eg_value call_io_Table_decimal_0(const Arguments& a) { return to_value(a.get<io::Table>(0).decimal()); }
extern constexpr Overload k_io_Table_decimal[] = {{k_io_Table_columns_0, call_io_Table_decimal_0}};
constexpr Parameter k_io_Table_file_row_0[] = {parameter<io::Table>("self", true), parameter<int64_t>("index", true)};
static eg_value call_io_Table_file_row_0(const Arguments& a) { return to_value(a.get<io::Table>(0).file_row(a.get<int64_t>(1))); }
extern constexpr Overload k_io_Table_file_row[] = {{k_io_Table_file_row_0, call_io_Table_file_row_0}};
static eg_value call_io_Table_is_numeric_0(const Arguments& a) { return to_value(a.get<io::Table>(0).is_numeric(a.get<std::string_view>(1))); }
extern constexpr Overload k_io_Table_is_numeric[] = {{k_io_Table_column_name_0, call_io_Table_is_numeric_0}};
static eg_value call_io_Table_notes_0(const Arguments& a) { return to_value(a.get<io::Table>(0).notes()); }
extern constexpr Overload k_io_Table_notes[] = {{k_io_Table_columns_0, call_io_Table_notes_0}};
static eg_value call_io_Table_numbers_0(const Arguments& a) { return to_value(a.get<io::Table>(0).numbers(a.get<std::string_view>(1))); }
extern constexpr Overload k_io_Table_numbers[] = {{k_io_Table_column_name_0, call_io_Table_numbers_0}};
static eg_value call_io_Table_size_0(const Arguments& a) { return to_value(a.get<io::Table>(0).size()); }
extern constexpr Overload k_io_Table_size[] = {{k_io_Table_columns_0, call_io_Table_size_0}};
static eg_value call_io_Table_text_0(const Arguments& a) { return to_value(a.get<io::Table>(0).text(a.get<std::string_view>(1))); }
extern constexpr Overload k_io_Table_text[] = {{k_io_Table_column_name_0, call_io_Table_text_0}};
constexpr Parameter k_io_Tokenizer_apply_chat_template_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::vector<io::ChatMessage>>("messages", true), parameter<bool>("add_generation_prompt", false), parameter<io::JsonObject>("variables", false), parameter<std::optional<std::string>>("chat_template", false)};
static eg_value call_io_Tokenizer_apply_chat_template_0(const Arguments& a) { io::ChatOptions options; a.assign(2, options.add_generation_prompt); a.assign(3, options.variables); a.assign(4, options.chat_template); return to_value(a.get<io::Tokenizer>(0).apply_chat_template(a.get<std::vector<io::ChatMessage>>(1), options)); }
extern constexpr Overload k_io_Tokenizer_apply_chat_template[] = {{k_io_Tokenizer_apply_chat_template_0, call_io_Tokenizer_apply_chat_template_0}};
constexpr Parameter k_io_Tokenizer_decode_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::vector<int64_t>>("tokens", true), parameter<bool>("skip_special_tokens", false)};
static eg_value call_io_Tokenizer_decode_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).decode(a.get<std::vector<int64_t>>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_io_Tokenizer_decode[] = {{k_io_Tokenizer_decode_0, call_io_Tokenizer_decode_0}};
constexpr Parameter k_io_Tokenizer_encode_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::string_view>("text", true), parameter<bool>("add_special_tokens", false)};
static eg_value call_io_Tokenizer_encode_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).encode(a.get<std::string_view>(1), a.get<bool>(2, true))); }
extern constexpr Overload k_io_Tokenizer_encode[] = {{k_io_Tokenizer_encode_0, call_io_Tokenizer_encode_0}};
constexpr Parameter k_io_Tokenizer_encode_batch_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::vector<std::string>>("texts", true), parameter<std::vector<std::string>>("text_pair", false), parameter<bool>("add_special_tokens", false), parameter<std::string>("padding", false), parameter<bool>("truncation", false), parameter<std::optional<int64_t>>("max_length", false), parameter<std::optional<std::string>>("padding_side", false), parameter<int64_t>("pad_to_multiple_of", false), parameter<std::optional<Device>>("device", false)};
static eg_value call_io_Tokenizer_encode_batch_0(const Arguments& a) { io::BatchOptions options; a.assign(2, options.text_pair); a.assign(3, options.add_special_tokens); a.assign(4, options.padding); a.assign(5, options.truncation); a.assign(6, options.max_length); a.assign(7, options.padding_side); a.assign(8, options.pad_to_multiple_of); a.assign(9, options.device); return to_value(a.get<io::Tokenizer>(0).encode_batch(a.get<std::vector<std::string>>(1), options)); }
extern constexpr Overload k_io_Tokenizer_encode_batch[] = {{k_io_Tokenizer_encode_batch_0, call_io_Tokenizer_encode_batch_0}};
static eg_value call_io_Tokenizer_encode_chat_0(const Arguments& a) { io::ChatOptions options; a.assign(2, options.add_generation_prompt); a.assign(3, options.variables); a.assign(4, options.chat_template); return to_value(a.get<io::Tokenizer>(0).encode_chat(a.get<std::vector<io::ChatMessage>>(1), options)); }
extern constexpr Overload k_io_Tokenizer_encode_chat[] = {{k_io_Tokenizer_apply_chat_template_0, call_io_Tokenizer_encode_chat_0}};
constexpr Parameter k_io_Tokenizer_eos_token_id_0[] = {parameter<io::Tokenizer>("self", true)};
static eg_value call_io_Tokenizer_eos_token_id_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).eos_token_id()); }
extern constexpr Overload k_io_Tokenizer_eos_token_id[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_eos_token_id_0}};
static eg_value call_io_Tokenizer_eos_token_ids_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).eos_token_ids()); }
extern constexpr Overload k_io_Tokenizer_eos_token_ids[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_eos_token_ids_0}};
static eg_value call_io_Tokenizer_model_max_length_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).model_max_length()); }
extern constexpr Overload k_io_Tokenizer_model_max_length[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_model_max_length_0}};
static eg_value call_io_Tokenizer_pad_token_id_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).pad_token_id()); }
extern constexpr Overload k_io_Tokenizer_pad_token_id[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_pad_token_id_0}};
static eg_value call_io_Tokenizer_to_json_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).to_json()); }
extern constexpr Overload k_io_Tokenizer_to_json[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_to_json_0}};
constexpr Parameter k_io_Tokenizer_token_to_id_0[] = {parameter<io::Tokenizer>("self", true), parameter<std::string_view>("token", true)};
static eg_value call_io_Tokenizer_token_to_id_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).token_to_id(a.get<std::string_view>(1))); }
extern constexpr Overload k_io_Tokenizer_token_to_id[] = {{k_io_Tokenizer_token_to_id_0, call_io_Tokenizer_token_to_id_0}};
static eg_value call_io_Tokenizer_vocab_size_0(const Arguments& a) { return to_value(a.get<io::Tokenizer>(0).vocab_size()); }
extern constexpr Overload k_io_Tokenizer_vocab_size[] = {{k_io_Tokenizer_eos_token_id_0, call_io_Tokenizer_vocab_size_0}};
constexpr Parameter k_io_character_tokenizer_0[] = {parameter<std::string_view>("text", true)};
static eg_value call_io_character_tokenizer_0(const Arguments& a) { return to_value(everygrad::io::character_tokenizer(a.get<std::string_view>(0))); }
extern constexpr Overload k_io_character_tokenizer[] = {{k_io_character_tokenizer_0, call_io_character_tokenizer_0}};
constexpr Parameter k_io_decode_audio_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<int64_t>("sample_rate", false), parameter<std::optional<Device>>("device", false)};
static eg_value call_io_decode_audio_0(const Arguments& a) { io::AudioOptions options; a.assign(1, options.sample_rate); a.assign(2, options.device); return to_value(everygrad::io::decode_audio(a.get<std::span<const std::byte>>(0), options), a.owner()); }
extern constexpr Overload k_io_decode_audio[] = {{k_io_decode_audio_0, call_io_decode_audio_0}};
constexpr Parameter k_io_decode_image_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<IntList>("size", false), parameter<std::optional<int64_t>>("channels", false), parameter<double>("crop_fraction", false), parameter<std::optional<Device>>("device", false), parameter<std::optional<std::string>>("fit", false), parameter<std::string>("interpolation", false), parameter<std::optional<int64_t>>("background", false), parameter<IntList>("levels", false), parameter<std::optional<int64_t>>("max_bytes", false)};
static eg_value call_io_decode_image_0(const Arguments& a) { io::ImageOptions options; a.assign(1, options.size); a.assign(2, options.channels); a.assign(3, options.crop_fraction); a.assign(4, options.device); a.assign(5, options.fit); a.assign(6, options.interpolation); a.assign(7, options.background); a.assign(8, options.levels); a.assign(9, options.max_bytes); return to_value(everygrad::io::decode_image(a.get<std::span<const std::byte>>(0), options), a.owner()); }
extern constexpr Overload k_io_decode_image[] = {{k_io_decode_image_0, call_io_decode_image_0}};
constexpr Parameter k_io_export_onnx_0[] = {parameter<io::OnnxFunction>("forward", true), parameter<TensorList>("inputs", true), parameter<std::vector<std::string>>("input_names", false), parameter<std::vector<std::string>>("output_names", false), parameter<std::vector<std::optional<int64_t>>>("batch_dims", false), parameter<StateDict>("state_dict", false), parameter<io::Metadata>("metadata", false), parameter<std::vector<std::optional<int64_t>>>("length_dims", false)};
static eg_value call_io_export_onnx_0(const Arguments& a) { io::OnnxOptions options; a.assign(2, options.input_names); a.assign(3, options.output_names); a.assign(4, options.batch_dims); a.assign(5, options.state_dict); a.assign(6, options.metadata); a.assign(7, options.length_dims); return to_value(everygrad::io::export_onnx(a.get<io::OnnxFunction>(0), a.get<TensorList>(1), options), a.owner()); }
extern constexpr Overload k_io_export_onnx[] = {{k_io_export_onnx_0, call_io_export_onnx_0}};
constexpr Parameter k_io_gunzip_0[] = {parameter<std::span<const std::byte>>("bytes", true)};
static eg_value call_io_gunzip_0(const Arguments& a) { return to_value(everygrad::io::gunzip(a.get<std::span<const std::byte>>(0)), a.owner()); }
extern constexpr Overload k_io_gunzip[] = {{k_io_gunzip_0, call_io_gunzip_0}};
constexpr Parameter k_io_hub_fetch_0[] = {parameter<io::HubPlace>("place", true), parameter<std::string>("file", true), parameter<io::HubHost>("host", true)};
static eg_value call_io_hub_fetch_0(const Arguments& a) { return to_value(everygrad::io::hub_fetch(a.get<io::HubPlace>(0), a.get<std::string>(1), a.get<io::HubHost>(2)), a.owner()); }
extern constexpr Overload k_io_hub_fetch[] = {{k_io_hub_fetch_0, call_io_hub_fetch_0}};
constexpr Parameter k_io_hub_place_0[] = {parameter<std::string>("name", true), parameter<io::Metadata>("environment", true), parameter<io::HubHost>("host", true), parameter<std::string>("revision", false), parameter<std::string>("endpoint", false), parameter<std::string>("cache", false), parameter<std::function<bool(const std::string&, int64_t, int64_t)>>("on_progress", false)};
static eg_value call_io_hub_place_0(const Arguments& a) { io::HubOptions options; a.assign(3, options.revision); a.assign(4, options.endpoint); a.assign(5, options.cache); a.assign(6, options.on_progress); return to_value(everygrad::io::hub_place(a.get<std::string>(0), a.get<io::Metadata>(1), a.get<io::HubHost>(2), options), a.owner()); }
extern constexpr Overload k_io_hub_place[] = {{k_io_hub_place_0, call_io_hub_place_0}};
constexpr Parameter k_io_import_onnx_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<io::Folder>>("folder", false)};
static eg_value call_io_import_onnx_0(const Arguments& a) { return to_value(everygrad::io::import_onnx(a.get<std::span<const std::byte>>(0), a.get_or_empty<std::optional<io::Folder>>(1)), a.owner()); }
extern constexpr Overload k_io_import_onnx[] = {{k_io_import_onnx_0, call_io_import_onnx_0}};
static eg_value call_io_inspect_0(const Arguments& a) { return to_value(everygrad::io::inspect(a.get<std::span<const std::byte>>(0)), a.owner()); }
extern constexpr Overload k_io_inspect[] = {{k_io_gunzip_0, call_io_inspect_0}};
constexpr Parameter k_io_load_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<Device>>("device", false), parameter<std::optional<DType>>("dtype", false), parameter<bool>("keep_half", false)};
static eg_value call_io_load_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load(a.get<std::span<const std::byte>>(0), options), a.owner()); }
extern constexpr Overload k_io_load[] = {{k_io_load_0, call_io_load_0}};
constexpr Parameter k_io_load_adapter_0[] = {parameter<io::Folder>("folder", true)};
static eg_value call_io_load_adapter_0(const Arguments& a) { return to_value(everygrad::io::load_adapter(a.get<io::Folder>(0)), a.owner()); }
extern constexpr Overload k_io_load_adapter[] = {{k_io_load_adapter_0, call_io_load_adapter_0}};
constexpr Parameter k_io_load_cifar_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<int64_t>("classes", false), parameter<std::optional<Device>>("device", false)};
static eg_value call_io_load_cifar_0(const Arguments& a) { return to_value(everygrad::io::load_cifar(a.get<std::span<const std::byte>>(0), a.get<int64_t>(1, 10), a.get_or_empty<std::optional<Device>>(2))); }
extern constexpr Overload k_io_load_cifar[] = {{k_io_load_cifar_0, call_io_load_cifar_0}};
static eg_value call_io_load_distml_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_distml(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_load_distml[] = {{k_io_load_0, call_io_load_distml_0}};
static eg_value call_io_load_idx_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_idx(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_load_idx[] = {{k_io_load_0, call_io_load_idx_0}};
static eg_value call_io_load_npy_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_npy(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_load_npy[] = {{k_io_load_0, call_io_load_npy_0}};
static eg_value call_io_load_npz_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_npz(a.get<std::span<const std::byte>>(0), options), a.owner()); }
extern constexpr Overload k_io_load_npz[] = {{k_io_load_0, call_io_load_npz_0}};
static eg_value call_io_load_safetensors_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_safetensors(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_load_safetensors[] = {{k_io_load_0, call_io_load_safetensors_0}};
static eg_value call_io_load_tokenizer_0(const Arguments& a) { return to_value(everygrad::io::load_tokenizer(a.get<std::span<const std::byte>>(0))); }
extern constexpr Overload k_io_load_tokenizer[] = {{k_io_gunzip_0, call_io_load_tokenizer_0}};
constexpr Parameter k_io_open_table_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<std::string>>("delimiter", false), parameter<std::optional<std::string>>("decimal", false), parameter<bool>("header", false), parameter<std::optional<std::string>>("encoding", false), parameter<std::optional<bool>>("quoting", false), parameter<std::optional<std::string>>("sheet", false)};
static eg_value call_io_open_table_0(const Arguments& a) { io::TableOptions options; a.assign(1, options.delimiter); a.assign(2, options.decimal); a.assign(3, options.header); a.assign(4, options.encoding); a.assign(5, options.quoting); a.assign(6, options.sheet); return to_value(everygrad::io::open_table(a.get<std::span<const std::byte>>(0), options), a.owner()); }
extern constexpr Overload k_io_open_table[] = {{k_io_open_table_0, call_io_open_table_0}};
static eg_value call_io_read_audio_0(const Arguments& a) { return to_value(everygrad::io::read_audio(a.get<io::Folder>(0)), a.owner()); }
extern constexpr Overload k_io_read_audio[] = {{k_io_load_adapter_0, call_io_read_audio_0}};
constexpr Parameter k_io_read_chats_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<std::string>>("encoding", false)};
static eg_value call_io_read_chats_0(const Arguments& a) { io::TextOptions options; a.assign(1, options.encoding); return to_value(everygrad::io::read_chats(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_read_chats[] = {{k_io_read_chats_0, call_io_read_chats_0}};
constexpr Parameter k_io_read_images_0[] = {parameter<io::Folder>("folder", true), parameter<IntList>("size", false), parameter<std::optional<int64_t>>("channels", false), parameter<double>("crop_fraction", false), parameter<std::optional<Device>>("device", false), parameter<std::optional<std::string>>("fit", false), parameter<std::string>("interpolation", false), parameter<std::optional<int64_t>>("background", false), parameter<IntList>("levels", false), parameter<std::optional<int64_t>>("max_bytes", false)};
static eg_value call_io_read_images_0(const Arguments& a) { io::ImageOptions options; a.assign(1, options.size); a.assign(2, options.channels); a.assign(3, options.crop_fraction); a.assign(4, options.device); a.assign(5, options.fit); a.assign(6, options.interpolation); a.assign(7, options.background); a.assign(8, options.levels); a.assign(9, options.max_bytes); return to_value(everygrad::io::read_images(a.get<io::Folder>(0), options), a.owner()); }
extern constexpr Overload k_io_read_images[] = {{k_io_read_images_0, call_io_read_images_0}};
static eg_value call_io_read_table_0(const Arguments& a) { io::TableOptions options; a.assign(1, options.delimiter); a.assign(2, options.decimal); a.assign(3, options.header); a.assign(4, options.encoding); a.assign(5, options.quoting); a.assign(6, options.sheet); return to_value(everygrad::io::read_table(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_read_table[] = {{k_io_open_table_0, call_io_read_table_0}};
static eg_value call_io_read_text_0(const Arguments& a) { io::TextOptions options; a.assign(1, options.encoding); return to_value(everygrad::io::read_text(a.get<std::span<const std::byte>>(0), options)); }
extern constexpr Overload k_io_read_text[] = {{k_io_read_chats_0, call_io_read_text_0}};
constexpr Parameter k_io_save_adapter_0[] = {parameter<nn::LoRA>("lora", true), parameter<std::string>("base_model", false)};
static eg_value call_io_save_adapter_0(const Arguments& a) { return to_value(everygrad::io::save_adapter(a.get<nn::LoRA>(0), a.get<std::string>(1, "")), a.owner()); }
extern constexpr Overload k_io_save_adapter[] = {{k_io_save_adapter_0, call_io_save_adapter_0}};
constexpr Parameter k_io_save_distml_0[] = {parameter<StateDict>("tensors", true)};
static eg_value call_io_save_distml_0(const Arguments& a) { return to_value(everygrad::io::save_distml(a.get<StateDict>(0)), a.owner()); }
extern constexpr Overload k_io_save_distml[] = {{k_io_save_distml_0, call_io_save_distml_0}};
constexpr Parameter k_io_save_npy_0[] = {parameter<Tensor>("tensor", true)};
static eg_value call_io_save_npy_0(const Arguments& a) { return to_value(everygrad::io::save_npy(a.get<Tensor>(0)), a.owner()); }
extern constexpr Overload k_io_save_npy[] = {{k_io_save_npy_0, call_io_save_npy_0}};
static eg_value call_io_save_npz_0(const Arguments& a) { return to_value(everygrad::io::save_npz(a.get<StateDict>(0)), a.owner()); }
extern constexpr Overload k_io_save_npz[] = {{k_io_save_distml_0, call_io_save_npz_0}};
constexpr Parameter k_io_save_safetensors_0[] = {parameter<StateDict>("tensors", true), parameter<io::Metadata>("metadata", false)};
static eg_value call_io_save_safetensors_0(const Arguments& a) { return to_value(everygrad::io::save_safetensors(a.get<StateDict>(0), a.get_or_empty<io::Metadata>(1)), a.owner()); }
extern constexpr Overload k_io_save_safetensors[] = {{k_io_save_safetensors_0, call_io_save_safetensors_0}};

}  // namespace everygrad::c_api
// NOLINTEND

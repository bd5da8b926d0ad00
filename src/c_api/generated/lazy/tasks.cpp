// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/data.h"
#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/events.h"
#include "everygrad/distributed/worker.h"
#include "everygrad/io/files.h"
#include "everygrad/io/images.h"
#include "everygrad/io/table.h"
#include "everygrad/io/text.h"
#include "everygrad/lr_scheduler.h"
#include "everygrad/models.h"
#include "everygrad/module.h"
#include "everygrad/optim.h"
#include "everygrad/pretrained.h"
#include "everygrad/tasks.h"
#include "everygrad/tensor.h"
#include "everygrad/train.h"

namespace everygrad::c_api {

constexpr Parameter k_distributed_Coordinator_0[] = {parameter<std::string>("mode", false), parameter<std::optional<train::Model>>("model", false), parameter<std::optional<tasks::Job>>("job", false), parameter<optim::Optimizer*>("optimizer", false), parameter<distributed::OptimizerFactory>("make_optimizer", false), parameter<optim::lr_scheduler::LRScheduler*>("scheduler", false), parameter<std::optional<double>>("max_grad_norm", false), parameter<data::DataLoader*>("loader", false), parameter<int64_t>("batch_size", false), parameter<int64_t>("seed", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("max_steps", false), parameter<std::optional<int64_t>>("rounds", false), parameter<std::optional<int64_t>>("local_steps", false), parameter<std::function<double(int64_t)>>("local_lr", false), parameter<std::string>("encoding", false), parameter<std::optional<int64_t>>("min_workers", false), parameter<std::optional<int64_t>>("quorum", false), parameter<double>("deadline", false), parameter<std::optional<double>>("max_update_norm", false), parameter<data::DataLoader*>("validation", false), parameter<train::StepFunction>("step", false), parameter<std::vector<std::string>>("metrics", false), parameter<std::optional<int64_t>>("evaluate_every", false), parameter<io::Storage>("storage", false), parameter<std::optional<int64_t>>("checkpoint_every", false), parameter<double>("checkpoint_seconds", false), parameter<std::string>("token", false), parameter<double>("heartbeat", false), parameter<int64_t>("max_uploads", false), parameter<int64_t>("max_bytes", false), parameter<std::function<double()>>("clock", false)};
static eg_value call_distributed_Coordinator_0(const Arguments& a) { distributed::CoordinatorOptions options; a.assign(0, options.mode); a.assign(1, options.model); a.assign(2, options.job); a.assign(3, options.optimizer); a.assign(4, options.make_optimizer); a.assign(5, options.scheduler); a.assign(6, options.max_grad_norm); a.assign(7, options.loader); a.assign(8, options.batch_size); a.assign(9, options.seed); a.assign(10, options.epochs); a.assign(11, options.max_steps); a.assign(12, options.rounds); a.assign(13, options.local_steps); a.assign(14, options.local_lr); a.assign(15, options.encoding); a.assign(16, options.min_workers); a.assign(17, options.quorum); a.assign(18, options.deadline); a.assign(19, options.max_update_norm); a.assign(20, options.validation); a.assign(21, options.step); a.assign(22, options.metrics); a.assign(23, options.evaluate_every); a.assign(24, options.storage); a.assign(25, options.checkpoint_every); a.assign(26, options.checkpoint_seconds); a.assign(27, options.token); a.assign(28, options.heartbeat); a.assign(29, options.max_uploads); a.assign(30, options.max_bytes); a.assign(31, options.clock); return a.adopt<distributed::Coordinator>(new distributed::Coordinator(options)); }
extern constexpr Overload k_distributed_Coordinator[] = {{k_distributed_Coordinator_0, call_distributed_Coordinator_0}};
constexpr Parameter k_distributed_Coordinator_accepts_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string_view>("token", true)};
static eg_value call_distributed_Coordinator_accepts_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).accepts(a.get<std::string_view>(1))); }
extern constexpr Overload k_distributed_Coordinator_accepts[] = {{k_distributed_Coordinator_accepts_0, call_distributed_Coordinator_accepts_0}};
constexpr Parameter k_distributed_Coordinator_advance_0[] = {parameter<distributed::Coordinator>("self", true)};
static eg_value call_distributed_Coordinator_advance_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).advance()); }
extern constexpr Overload k_distributed_Coordinator_advance[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_advance_0}};
static eg_value call_distributed_Coordinator_cancel_0(const Arguments& a) { a.get<distributed::Coordinator>(0).cancel(); return kNone; }
extern constexpr Overload k_distributed_Coordinator_cancel[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_cancel_0}};
static eg_value call_distributed_Coordinator_connect_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).connect()); }
extern constexpr Overload k_distributed_Coordinator_connect[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_connect_0}};
constexpr Parameter k_distributed_Coordinator_disconnect_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("connection", true)};
static eg_value call_distributed_Coordinator_disconnect_0(const Arguments& a) { a.get<distributed::Coordinator>(0).disconnect(a.get<int64_t>(1)); return kNone; }
extern constexpr Overload k_distributed_Coordinator_disconnect[] = {{k_distributed_Coordinator_disconnect_0, call_distributed_Coordinator_disconnect_0}};
static eg_value call_distributed_Coordinator_done_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).done()); }
extern constexpr Overload k_distributed_Coordinator_done[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_done_0}};
static eg_value call_distributed_Coordinator_finish_0(const Arguments& a) { a.get<distributed::Coordinator>(0).finish(); return kNone; }
extern constexpr Overload k_distributed_Coordinator_finish[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_finish_0}};
static eg_value call_distributed_Coordinator_is_open_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).is_open(a.get<int64_t>(1))); }
extern constexpr Overload k_distributed_Coordinator_is_open[] = {{k_distributed_Coordinator_disconnect_0, call_distributed_Coordinator_is_open_0}};
static eg_value call_distributed_Coordinator_next_message_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).next_message(a.get<int64_t>(1))); }
extern constexpr Overload k_distributed_Coordinator_next_message[] = {{k_distributed_Coordinator_disconnect_0, call_distributed_Coordinator_next_message_0}};
constexpr Parameter k_distributed_Coordinator_receive_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("connection", true), parameter<std::span<const std::byte>>("message", true)};
static eg_value call_distributed_Coordinator_receive_0(const Arguments& a) { a.get<distributed::Coordinator>(0).receive(a.get<int64_t>(1), a.get<std::span<const std::byte>>(2)); return kNone; }
extern constexpr Overload k_distributed_Coordinator_receive[] = {{k_distributed_Coordinator_receive_0, call_distributed_Coordinator_receive_0}};
constexpr Parameter k_distributed_Coordinator_send_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false), parameter<std::optional<int64_t>>("worker", false)};
static eg_value call_distributed_Coordinator_send_0(const Arguments& a) { a.get<distributed::Coordinator>(0).send(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2), a.get_or_empty<std::optional<int64_t>>(3)); return kNone; }
extern constexpr Overload k_distributed_Coordinator_send[] = {{k_distributed_Coordinator_send_0, call_distributed_Coordinator_send_0}};
static eg_value call_distributed_Coordinator_sleep_seconds_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).sleep_seconds()); }
extern constexpr Overload k_distributed_Coordinator_sleep_seconds[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_sleep_seconds_0}};
static eg_value call_distributed_Coordinator_state_dict_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).state_dict()); }
extern constexpr Overload k_distributed_Coordinator_state_dict[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_state_dict_0}};
constexpr Parameter k_distributed_Coordinator_submit_0[] = {parameter<distributed::Coordinator>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false), parameter<std::optional<int64_t>>("worker", false), parameter<bool>("send_weights", false)};
static eg_value call_distributed_Coordinator_submit_0(const Arguments& a) { distributed::TaskOptions options; a.assign(3, options.worker); a.assign(4, options.send_weights); return to_value(a.get<distributed::Coordinator>(0).submit(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2), options)); }
extern constexpr Overload k_distributed_Coordinator_submit[] = {{k_distributed_Coordinator_submit_0, call_distributed_Coordinator_submit_0}};
static eg_value call_distributed_Coordinator_summary_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).summary()); }
extern constexpr Overload k_distributed_Coordinator_summary[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_summary_0}};
static eg_value call_distributed_Coordinator_take_pending_0(const Arguments& a) { return to_value(a.get<distributed::Coordinator>(0).take_pending()); }
extern constexpr Overload k_distributed_Coordinator_take_pending[] = {{k_distributed_Coordinator_advance_0, call_distributed_Coordinator_take_pending_0}};
constexpr Parameter k_distributed_Coordinator_withdraw_0[] = {parameter<distributed::Coordinator>("self", true), parameter<int64_t>("task", true)};
static eg_value call_distributed_Coordinator_withdraw_0(const Arguments& a) { a.get<distributed::Coordinator>(0).withdraw(a.get<int64_t>(1)); return kNone; }
extern constexpr Overload k_distributed_Coordinator_withdraw[] = {{k_distributed_Coordinator_withdraw_0, call_distributed_Coordinator_withdraw_0}};
constexpr Parameter k_distributed_Worker_0[] = {parameter<std::string>("name", false), parameter<std::string>("token", false), parameter<std::optional<train::Model>>("model", false), parameter<train::StepFunction>("step", false), parameter<optim::Optimizer*>("optimizer", false), parameter<data::Dataset*>("dataset", false), parameter<std::optional<io::Table>>("table", false), parameter<std::optional<io::Folder>>("images", false), parameter<std::optional<std::string>>("text", false), parameter<distributed::TaskFunction>("on_task", false), parameter<double>("give_up_after", false), parameter<std::optional<int64_t>>("seed", false), parameter<std::function<double()>>("clock", false)};
static eg_value call_distributed_Worker_0(const Arguments& a) { distributed::WorkerOptions options; a.assign(0, options.name); a.assign(1, options.token); a.assign(2, options.model); a.assign(3, options.step); a.assign(4, options.optimizer); a.assign(5, options.dataset); a.assign(6, options.table); a.assign(7, options.images); a.assign(8, options.text); a.assign(9, options.on_task); a.assign(10, options.give_up_after); a.assign(11, options.seed); a.assign(12, options.clock); return a.adopt<distributed::Worker>(new distributed::Worker(options)); }
extern constexpr Overload k_distributed_Worker[] = {{k_distributed_Worker_0, call_distributed_Worker_0}};
constexpr Parameter k_distributed_Worker_advance_0[] = {parameter<distributed::Worker>("self", true)};
static eg_value call_distributed_Worker_advance_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).advance(), a.owner()); }
extern constexpr Overload k_distributed_Worker_advance[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_advance_0}};
static eg_value call_distributed_Worker_cancel_0(const Arguments& a) { a.get<distributed::Worker>(0).cancel(); return kNone; }
extern constexpr Overload k_distributed_Worker_cancel[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_cancel_0}};
static eg_value call_distributed_Worker_connect_0(const Arguments& a) { a.get<distributed::Worker>(0).connect(); return kNone; }
extern constexpr Overload k_distributed_Worker_connect[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_connect_0}};
constexpr Parameter k_distributed_Worker_disconnect_0[] = {parameter<distributed::Worker>("self", true), parameter<std::string>("reason", false)};
static eg_value call_distributed_Worker_disconnect_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).disconnect(a.get<std::string>(1, ""))); }
extern constexpr Overload k_distributed_Worker_disconnect[] = {{k_distributed_Worker_disconnect_0, call_distributed_Worker_disconnect_0}};
static eg_value call_distributed_Worker_done_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).done()); }
extern constexpr Overload k_distributed_Worker_done[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_done_0}};
static eg_value call_distributed_Worker_has_work_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).has_work()); }
extern constexpr Overload k_distributed_Worker_has_work[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_has_work_0}};
static eg_value call_distributed_Worker_is_open_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).is_open()); }
extern constexpr Overload k_distributed_Worker_is_open[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_is_open_0}};
static eg_value call_distributed_Worker_next_message_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).next_message()); }
extern constexpr Overload k_distributed_Worker_next_message[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_next_message_0}};
constexpr Parameter k_distributed_Worker_receive_0[] = {parameter<distributed::Worker>("self", true), parameter<std::span<const std::byte>>("message", true)};
static eg_value call_distributed_Worker_receive_0(const Arguments& a) { a.get<distributed::Worker>(0).receive(a.get<std::span<const std::byte>>(1)); return kNone; }
extern constexpr Overload k_distributed_Worker_receive[] = {{k_distributed_Worker_receive_0, call_distributed_Worker_receive_0}};
constexpr Parameter k_distributed_Worker_send_0[] = {parameter<distributed::Worker>("self", true), parameter<std::string>("name", true), parameter<distributed::Payload>("payload", false)};
static eg_value call_distributed_Worker_send_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).send(a.get<std::string>(1), a.get_or_empty<distributed::Payload>(2))); }
extern constexpr Overload k_distributed_Worker_send[] = {{k_distributed_Worker_send_0, call_distributed_Worker_send_0}};
static eg_value call_distributed_Worker_summary_0(const Arguments& a) { return to_value(a.get<distributed::Worker>(0).summary()); }
extern constexpr Overload k_distributed_Worker_summary[] = {{k_distributed_Worker_advance_0, call_distributed_Worker_summary_0}};
constexpr Parameter k_pretrained_Model_chat_0[] = {parameter<pretrained::Model>("self", true), parameter<io::Tokenizer>("tokenizer", true), parameter<std::vector<io::ChatMessage>>("messages", true), parameter<int64_t>("max_new_tokens", false), parameter<std::optional<double>>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<std::optional<double>>("top_p", false), parameter<std::optional<double>>("repetition_penalty", false), parameter<std::optional<std::vector<int64_t>>>("eos_token_ids", false), parameter<std::vector<std::string>>("stop", false), parameter<std::function<bool(const std::string&, int64_t)>>("on_text", false), parameter<io::JsonObject>("variables", false)};
static eg_value call_pretrained_Model_chat_0(const Arguments& a) { pretrained::SamplingOptions sampling; a.assign(3, sampling.max_new_tokens); a.assign(4, sampling.temperature); a.assign(5, sampling.top_k); a.assign(6, sampling.top_p); a.assign(7, sampling.repetition_penalty); a.assign(8, sampling.eos_token_ids); pretrained::GenerateTextOptions options; a.assign(9, options.stop); a.assign(10, options.on_text); return to_value(a.get<pretrained::Model>(0).chat(a.get<io::Tokenizer>(1), a.get<std::vector<io::ChatMessage>>(2), sampling, options, a.get_or_empty<io::JsonObject>(11)), a.owner()); }
extern constexpr Overload k_pretrained_Model_chat[] = {{k_pretrained_Model_chat_0, call_pretrained_Model_chat_0}};
constexpr Parameter k_pretrained_Model_config_0[] = {parameter<pretrained::Model>("self", true)};
static eg_value call_pretrained_Model_config_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).config()); }
extern constexpr Overload k_pretrained_Model_config[] = {{k_pretrained_Model_config_0, call_pretrained_Model_config_0}};
constexpr Parameter k_pretrained_Model_embed_0[] = {parameter<pretrained::Model>("self", true), parameter<Tensor>("input", true), parameter<pretrained::ModelInputs>("inputs", false)};
static eg_value call_pretrained_Model_embed_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).embed(a.get<Tensor>(1), a.get_or_empty<pretrained::ModelInputs>(2))); }
extern constexpr Overload k_pretrained_Model_embed[] = {{k_pretrained_Model_embed_0, call_pretrained_Model_embed_0}};
static eg_value call_pretrained_Model_forward_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).forward(a.get<Tensor>(1), a.get_or_empty<pretrained::ModelInputs>(2))); }
extern constexpr Overload k_pretrained_Model_forward[] = {{k_pretrained_Model_embed_0, call_pretrained_Model_forward_0}};
constexpr Parameter k_pretrained_Model_generate_0[] = {parameter<pretrained::Model>("self", true), parameter<Tensor>("input", true), parameter<int64_t>("max_new_tokens", false), parameter<std::optional<double>>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<std::optional<double>>("top_p", false), parameter<std::optional<double>>("repetition_penalty", false), parameter<std::optional<std::vector<int64_t>>>("eos_token_ids", false), parameter<std::optional<Tensor>>("attention_mask", false), parameter<std::function<bool(const std::vector<int64_t>&)>>("on_tokens", false), parameter<std::optional<std::string>>("language", false), parameter<std::optional<std::string>>("task", false)};
static eg_value call_pretrained_Model_generate_0(const Arguments& a) { pretrained::SamplingOptions sampling; a.assign(2, sampling.max_new_tokens); a.assign(3, sampling.temperature); a.assign(4, sampling.top_k); a.assign(5, sampling.top_p); a.assign(6, sampling.repetition_penalty); a.assign(7, sampling.eos_token_ids); pretrained::GenerateOptions options; a.assign(8, options.attention_mask); a.assign(9, options.on_tokens); a.assign(10, options.language); a.assign(11, options.task); return to_value(a.get<pretrained::Model>(0).generate(a.get<Tensor>(1), sampling, options), a.owner()); }
extern constexpr Overload k_pretrained_Model_generate[] = {{k_pretrained_Model_generate_0, call_pretrained_Model_generate_0}};
constexpr Parameter k_pretrained_Model_generate_text_0[] = {parameter<pretrained::Model>("self", true), parameter<io::Tokenizer>("tokenizer", true), parameter<std::vector<std::string>>("prompts", true), parameter<int64_t>("max_new_tokens", false), parameter<std::optional<double>>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<std::optional<double>>("top_p", false), parameter<std::optional<double>>("repetition_penalty", false), parameter<std::optional<std::vector<int64_t>>>("eos_token_ids", false), parameter<std::vector<std::string>>("stop", false), parameter<std::function<bool(const std::string&, int64_t)>>("on_text", false), parameter<bool>("add_special_tokens", false)};
static eg_value call_pretrained_Model_generate_text_0(const Arguments& a) { pretrained::SamplingOptions sampling; a.assign(3, sampling.max_new_tokens); a.assign(4, sampling.temperature); a.assign(5, sampling.top_k); a.assign(6, sampling.top_p); a.assign(7, sampling.repetition_penalty); a.assign(8, sampling.eos_token_ids); pretrained::GenerateTextOptions options; a.assign(9, options.stop); a.assign(10, options.on_text); return to_value(a.get<pretrained::Model>(0).generate_text(a.get<io::Tokenizer>(1), a.get<std::vector<std::string>>(2), sampling, options, a.get<bool>(11, true)), a.owner()); }
extern constexpr Overload k_pretrained_Model_generate_text[] = {{k_pretrained_Model_generate_text_0, call_pretrained_Model_generate_text_0}};
constexpr Parameter k_pretrained_Model_gradient_checkpointing_enable_0[] = {parameter<pretrained::Model>("self", true), parameter<bool>("enabled", false)};
static eg_value call_pretrained_Model_gradient_checkpointing_enable_0(const Arguments& a) { a.get<pretrained::Model>(0).gradient_checkpointing_enable(a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_pretrained_Model_gradient_checkpointing_enable[] = {{k_pretrained_Model_gradient_checkpointing_enable_0, call_pretrained_Model_gradient_checkpointing_enable_0}};
static eg_value call_pretrained_Model_labels_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).labels()); }
extern constexpr Overload k_pretrained_Model_labels[] = {{k_pretrained_Model_config_0, call_pretrained_Model_labels_0}};
constexpr Parameter k_pretrained_Model_loss_0[] = {parameter<pretrained::Model>("self", true), parameter<Tensor>("input", true), parameter<Tensor>("labels", true), parameter<pretrained::ModelInputs>("inputs", false)};
static eg_value call_pretrained_Model_loss_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).loss(a.get<Tensor>(1), a.get<Tensor>(2), a.get_or_empty<pretrained::ModelInputs>(3))); }
extern constexpr Overload k_pretrained_Model_loss[] = {{k_pretrained_Model_loss_0, call_pretrained_Model_loss_0}};
constexpr Parameter k_pretrained_Model_preprocess_0[] = {parameter<pretrained::Model>("self", true), parameter<Tensor>("data", true)};
static eg_value call_pretrained_Model_preprocess_0(const Arguments& a) { return to_value(a.get<pretrained::Model>(0).preprocess(a.get<Tensor>(1))); }
extern constexpr Overload k_pretrained_Model_preprocess[] = {{k_pretrained_Model_preprocess_0, call_pretrained_Model_preprocess_0}};
constexpr Parameter k_pretrained_gpt2_0[] = {parameter<io::Folder>("folder", true), parameter<std::optional<double>>("dropout", false), parameter<DType>("dtype", false)};
static eg_value call_pretrained_gpt2_0(const Arguments& a) { return to_value(everygrad::pretrained::gpt2(a.get<io::Folder>(0), a.get_or_empty<std::optional<double>>(1), a.get<DType>(2, DType::float32)), a.owner()); }
extern constexpr Overload k_pretrained_gpt2[] = {{k_pretrained_gpt2_0, call_pretrained_gpt2_0}};
constexpr Parameter k_pretrained_load_0[] = {parameter<io::Folder>("folder", true), parameter<DType>("dtype", false), parameter<std::optional<int64_t>>("bits", false), parameter<std::optional<int64_t>>("num_labels", false), parameter<bool>("token_classification", false)};
static eg_value call_pretrained_load_0(const Arguments& a) { pretrained::LoadModelOptions options; a.assign(1, options.dtype); a.assign(2, options.bits); a.assign(3, options.num_labels); a.assign(4, options.token_classification); return to_value(everygrad::pretrained::load(a.get<io::Folder>(0), options), a.owner()); }
extern constexpr Overload k_pretrained_load[] = {{k_pretrained_load_0, call_pretrained_load_0}};
constexpr Parameter k_pretrained_resnet18_0[] = {parameter<io::Folder>("folder", true), parameter<std::optional<int64_t>>("num_classes", false), parameter<DType>("dtype", false)};
static eg_value call_pretrained_resnet18_0(const Arguments& a) { return to_value(everygrad::pretrained::resnet18(a.get<io::Folder>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<DType>(2, DType::float32)), a.owner()); }
extern constexpr Overload k_pretrained_resnet18[] = {{k_pretrained_resnet18_0, call_pretrained_resnet18_0}};
constexpr Parameter k_pretrained_save_0[] = {parameter<pretrained::Model>("model", true), parameter<io::FolderWriter>("folder", true), parameter<std::optional<io::Tokenizer>>("tokenizer", false), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_pretrained_save_0(const Arguments& a) { pretrained::SaveOptions options; a.assign(2, options.tokenizer); a.assign(3, options.dtype); return to_value(everygrad::pretrained::save(a.get<pretrained::Model>(0), a.get<io::FolderWriter>(1), options), a.owner()); }
extern constexpr Overload k_pretrained_save[] = {{k_pretrained_save_0, call_pretrained_save_0}};
constexpr Parameter k_pretrained_save_gguf_0[] = {parameter<pretrained::Model>("model", true), parameter<io::Tokenizer>("tokenizer", true), parameter<io::FolderWriter>("folder", true), parameter<std::string>("type", false), parameter<std::string>("file_name", false)};
static eg_value call_pretrained_save_gguf_0(const Arguments& a) { pretrained::GgufOptions options; a.assign(3, options.type); a.assign(4, options.file_name); return to_value(everygrad::pretrained::save_gguf(a.get<pretrained::Model>(0), a.get<io::Tokenizer>(1), a.get<io::FolderWriter>(2), options), a.owner()); }
extern constexpr Overload k_pretrained_save_gguf[] = {{k_pretrained_save_gguf_0, call_pretrained_save_gguf_0}};
constexpr Parameter k_pretrained_tokenizer_0[] = {parameter<io::Folder>("folder", true)};
static eg_value call_pretrained_tokenizer_0(const Arguments& a) { return to_value(everygrad::pretrained::tokenizer(a.get<io::Folder>(0)), a.owner()); }
extern constexpr Overload k_pretrained_tokenizer[] = {{k_pretrained_tokenizer_0, call_pretrained_tokenizer_0}};
constexpr Parameter k_tasks_Job_notes_0[] = {parameter<tasks::Job>("self", true)};
static eg_value call_tasks_Job_notes_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).notes()); }
extern constexpr Overload k_tasks_Job_notes[] = {{k_tasks_Job_notes_0, call_tasks_Job_notes_0}};
static eg_value call_tasks_Job_pipeline_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).pipeline()); }
extern constexpr Overload k_tasks_Job_pipeline[] = {{k_tasks_Job_notes_0, call_tasks_Job_pipeline_0}};
static eg_value call_tasks_Job_trainer_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).trainer()); }
extern constexpr Overload k_tasks_Job_trainer[] = {{k_tasks_Job_notes_0, call_tasks_Job_trainer_0}};
static eg_value call_tasks_Job_validation_indices_0(const Arguments& a) { return to_value(a.get<tasks::Job>(0).validation_indices()); }
extern constexpr Overload k_tasks_Job_validation_indices[] = {{k_tasks_Job_notes_0, call_tasks_Job_validation_indices_0}};
constexpr Parameter k_tasks_Pipeline_chat_0[] = {parameter<tasks::Pipeline>("self", true), parameter<std::vector<io::ChatMessage>>("messages", true), parameter<int64_t>("max_new_tokens", false), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<double>("top_p", false), parameter<std::function<bool(const std::string&)>>("on_text", false), parameter<std::vector<std::string>>("stop", false), parameter<double>("repetition_penalty", false), parameter<io::JsonObject>("variables", false)};
static eg_value call_tasks_Pipeline_chat_0(const Arguments& a) { tasks::GenerateOptions options; a.assign(2, options.max_new_tokens); a.assign(3, options.temperature); a.assign(4, options.top_k); a.assign(5, options.top_p); a.assign(6, options.on_text); a.assign(7, options.stop); a.assign(8, options.repetition_penalty); return to_value(a.get<tasks::Pipeline>(0).chat(a.get<std::vector<io::ChatMessage>>(1), options, a.get_or_empty<io::JsonObject>(9)), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_chat[] = {{k_tasks_Pipeline_chat_0, call_tasks_Pipeline_chat_0}};
constexpr Parameter k_tasks_Pipeline_classes_0[] = {parameter<tasks::Pipeline>("self", true)};
static eg_value call_tasks_Pipeline_classes_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).classes()); }
extern constexpr Overload k_tasks_Pipeline_classes[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_classes_0}};
static eg_value call_tasks_Pipeline_columns_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).columns()); }
extern constexpr Overload k_tasks_Pipeline_columns[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_columns_0}};
constexpr Parameter k_tasks_Pipeline_evaluate_0[] = {parameter<tasks::Pipeline>("self", true), parameter<io::Table>("data", true)};
static eg_value call_tasks_Pipeline_evaluate_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<io::Table>(1)), a.owner()); }
constexpr Parameter k_tasks_Pipeline_evaluate_1[] = {parameter<tasks::Pipeline>("self", true), parameter<io::LabelledImages>("data", true)};
static eg_value call_tasks_Pipeline_evaluate_1(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<io::LabelledImages>(1)), a.owner()); }
constexpr Parameter k_tasks_Pipeline_evaluate_2[] = {parameter<tasks::Pipeline>("self", true), parameter<std::string>("data", true)};
static eg_value call_tasks_Pipeline_evaluate_2(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).evaluate(a.get<std::string>(1)), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_evaluate[] = {{k_tasks_Pipeline_evaluate_0, call_tasks_Pipeline_evaluate_0}, {k_tasks_Pipeline_evaluate_1, call_tasks_Pipeline_evaluate_1}, {k_tasks_Pipeline_evaluate_2, call_tasks_Pipeline_evaluate_2}};
static eg_value call_tasks_Pipeline_export_onnx_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).export_onnx(), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_export_onnx[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_export_onnx_0}};
constexpr Parameter k_tasks_Pipeline_generate_0[] = {parameter<tasks::Pipeline>("self", true), parameter<std::string>("prompt", false), parameter<int64_t>("max_new_tokens", false), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<double>("top_p", false), parameter<std::function<bool(const std::string&)>>("on_text", false), parameter<std::vector<std::string>>("stop", false), parameter<double>("repetition_penalty", false)};
static eg_value call_tasks_Pipeline_generate_0(const Arguments& a) { tasks::GenerateOptions options; a.assign(2, options.max_new_tokens); a.assign(3, options.temperature); a.assign(4, options.top_k); a.assign(5, options.top_p); a.assign(6, options.on_text); a.assign(7, options.stop); a.assign(8, options.repetition_penalty); return to_value(a.get<tasks::Pipeline>(0).generate(a.get<std::string>(1, ""), options), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_generate[] = {{k_tasks_Pipeline_generate_0, call_tasks_Pipeline_generate_0}};
static eg_value call_tasks_Pipeline_image_options_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).image_options()); }
extern constexpr Overload k_tasks_Pipeline_image_options[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_image_options_0}};
static eg_value call_tasks_Pipeline_input_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).input()); }
extern constexpr Overload k_tasks_Pipeline_input[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_input_0}};
static eg_value call_tasks_Pipeline_model_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).model()); }
extern constexpr Overload k_tasks_Pipeline_model[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_model_0}};
static eg_value call_tasks_Pipeline_predict_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).predict(a.get<io::Table>(1)), a.owner()); }
constexpr Parameter k_tasks_Pipeline_predict_1[] = {parameter<tasks::Pipeline>("self", true), parameter<Tensor>("data", true)};
static eg_value call_tasks_Pipeline_predict_1(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).predict(a.get<Tensor>(1)), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_predict[] = {{k_tasks_Pipeline_evaluate_0, call_tasks_Pipeline_predict_0}, {k_tasks_Pipeline_predict_1, call_tasks_Pipeline_predict_1}};
static eg_value call_tasks_Pipeline_save_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).save(), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_save[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_save_0}};
static eg_value call_tasks_Pipeline_save_adapter_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).save_adapter(), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_save_adapter[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_save_adapter_0}};
constexpr Parameter k_tasks_Pipeline_save_gguf_0[] = {parameter<tasks::Pipeline>("self", true), parameter<io::FolderWriter>("folder", true), parameter<std::string>("type", false), parameter<std::string>("file_name", false)};
static eg_value call_tasks_Pipeline_save_gguf_0(const Arguments& a) { pretrained::GgufOptions options; a.assign(2, options.type); a.assign(3, options.file_name); return to_value(a.get<tasks::Pipeline>(0).save_gguf(a.get<io::FolderWriter>(1), options), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_save_gguf[] = {{k_tasks_Pipeline_save_gguf_0, call_tasks_Pipeline_save_gguf_0}};
constexpr Parameter k_tasks_Pipeline_save_pretrained_0[] = {parameter<tasks::Pipeline>("self", true), parameter<io::FolderWriter>("folder", true)};
static eg_value call_tasks_Pipeline_save_pretrained_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).save_pretrained(a.get<io::FolderWriter>(1)), a.owner()); }
extern constexpr Overload k_tasks_Pipeline_save_pretrained[] = {{k_tasks_Pipeline_save_pretrained_0, call_tasks_Pipeline_save_pretrained_0}};
static eg_value call_tasks_Pipeline_target_0(const Arguments& a) { return to_value(a.get<tasks::Pipeline>(0).target()); }
extern constexpr Overload k_tasks_Pipeline_target[] = {{k_tasks_Pipeline_classes_0, call_tasks_Pipeline_target_0}};
constexpr Parameter k_tasks_from_pretrained_0[] = {parameter<io::Folder>("folder", true), parameter<DType>("dtype", false), parameter<std::optional<int64_t>>("bits", false)};
static eg_value call_tasks_from_pretrained_0(const Arguments& a) { return to_value(everygrad::tasks::from_pretrained(a.get<io::Folder>(0), a.get<DType>(1, DType::float32), a.get_or_empty<std::optional<int64_t>>(2)), a.owner()); }
extern constexpr Overload k_tasks_from_pretrained[] = {{k_tasks_from_pretrained_0, call_tasks_from_pretrained_0}};
constexpr Parameter k_tasks_image_job_0[] = {parameter<io::LabelledImages>("images", true), parameter<std::optional<tasks::Pipeline>>("base", false), parameter<bool>("freeze", false), parameter<std::string>("architecture", false), parameter<std::optional<bool>>("augment", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false), parameter<DType>("precision", false)};
static eg_value call_tasks_image_job_0(const Arguments& a) { tasks::ImageJobOptions options; a.assign(1, options.base); a.assign(2, options.freeze); a.assign(3, options.architecture); a.assign(4, options.augment); tasks::JobOptions job; a.assign(5, job.epochs); a.assign(6, job.steps); a.assign(7, job.batch_size); a.assign(8, job.lr); a.assign(9, job.validation_split); a.assign(10, job.seed); a.assign(11, job.accumulate); a.assign(12, job.patience); a.assign(13, job.storage); a.assign(14, job.checkpoint_seconds); a.assign(15, job.precision); return to_value(everygrad::tasks::image_job(a.get<io::LabelledImages>(0), options, job)); }
extern constexpr Overload k_tasks_image_job[] = {{k_tasks_image_job_0, call_tasks_image_job_0}};
constexpr Parameter k_tasks_load_pipeline_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<DType>("dtype", false)};
static eg_value call_tasks_load_pipeline_0(const Arguments& a) { return to_value(everygrad::tasks::load_pipeline(a.get<std::span<const std::byte>>(0), a.get<DType>(1, DType::float32))); }
extern constexpr Overload k_tasks_load_pipeline[] = {{k_tasks_load_pipeline_0, call_tasks_load_pipeline_0}};
constexpr Parameter k_tasks_table_job_0[] = {parameter<io::Table>("table", true), parameter<std::string_view>("target", true), parameter<std::optional<std::string>>("task", false), parameter<std::vector<std::string>>("ignore", false), parameter<io::Metadata>("kinds", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false), parameter<DType>("precision", false)};
static eg_value call_tasks_table_job_0(const Arguments& a) { tasks::TableJobOptions options; a.assign(2, options.task); a.assign(3, options.ignore); a.assign(4, options.kinds); tasks::JobOptions job; a.assign(5, job.epochs); a.assign(6, job.steps); a.assign(7, job.batch_size); a.assign(8, job.lr); a.assign(9, job.validation_split); a.assign(10, job.seed); a.assign(11, job.accumulate); a.assign(12, job.patience); a.assign(13, job.storage); a.assign(14, job.checkpoint_seconds); a.assign(15, job.precision); return to_value(everygrad::tasks::table_job(a.get<io::Table>(0), a.get<std::string_view>(1), options, job)); }
extern constexpr Overload k_tasks_table_job[] = {{k_tasks_table_job_0, call_tasks_table_job_0}};
constexpr Parameter k_tasks_text_job_0[] = {parameter<std::string_view>("text", true), parameter<std::optional<tasks::Pipeline>>("base", false), parameter<std::optional<int64_t>>("lora_rank", false), parameter<int64_t>("context", false), parameter<int64_t>("layers", false), parameter<int64_t>("heads", false), parameter<int64_t>("width", false), parameter<double>("dropout", false), parameter<std::optional<int64_t>>("bits", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps", false), parameter<std::optional<int64_t>>("batch_size", false), parameter<std::optional<double>>("lr", false), parameter<std::optional<double>>("validation_split", false), parameter<int64_t>("seed", false), parameter<int64_t>("accumulate", false), parameter<std::optional<int64_t>>("patience", false), parameter<io::Storage>("storage", false), parameter<double>("checkpoint_seconds", false), parameter<DType>("precision", false)};
static eg_value call_tasks_text_job_0(const Arguments& a) { tasks::TextJobOptions options; a.assign(1, options.base); a.assign(2, options.lora_rank); a.assign(3, options.context); a.assign(4, options.layers); a.assign(5, options.heads); a.assign(6, options.width); a.assign(7, options.dropout); a.assign(8, options.bits); tasks::JobOptions job; a.assign(9, job.epochs); a.assign(10, job.steps); a.assign(11, job.batch_size); a.assign(12, job.lr); a.assign(13, job.validation_split); a.assign(14, job.seed); a.assign(15, job.accumulate); a.assign(16, job.patience); a.assign(17, job.storage); a.assign(18, job.checkpoint_seconds); a.assign(19, job.precision); return to_value(everygrad::tasks::text_job(a.get<std::string_view>(0), options, job)); }
extern constexpr Overload k_tasks_text_job[] = {{k_tasks_text_job_0, call_tasks_text_job_0}};

}  // namespace everygrad::c_api
// NOLINTEND

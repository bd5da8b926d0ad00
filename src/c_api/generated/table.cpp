// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/table.h"

namespace everygrad::c_api {

static_assert(Arguments::kCapacity >= 41);

extern const Overload k_Device_empty_cache[1];
extern const Overload k_Device_features[1];
extern const Overload k_Device_is_lost[1];
extern const Overload k_Device_kind[1];
extern const Overload k_Device_memory[1];
extern const Overload k_Device_name[1];
extern const Overload k_Device_reason[1];
extern const Overload k_Device_synchronize[1];
extern const Overload k_F_adaptive_avg_pool1d[1];
extern const Overload k_F_adaptive_avg_pool2d[1];
extern const Overload k_F_adaptive_avg_pool3d[1];
extern const Overload k_F_adaptive_max_pool1d[2];
extern const Overload k_F_adaptive_max_pool2d[2];
extern const Overload k_F_affine_grid[1];
extern const Overload k_F_avg_pool1d[1];
extern const Overload k_F_avg_pool2d[1];
extern const Overload k_F_avg_pool3d[1];
extern const Overload k_F_batch_norm[1];
extern const Overload k_F_bilinear[1];
extern const Overload k_F_binary_cross_entropy[1];
extern const Overload k_F_binary_cross_entropy_with_logits[1];
extern const Overload k_F_celu[1];
extern const Overload k_F_channel_shuffle[1];
extern const Overload k_F_conv1d[1];
extern const Overload k_F_conv2d[1];
extern const Overload k_F_conv3d[1];
extern const Overload k_F_conv_transpose1d[1];
extern const Overload k_F_conv_transpose2d[1];
extern const Overload k_F_conv_transpose3d[1];
extern const Overload k_F_cosine_embedding_loss[1];
extern const Overload k_F_cosine_similarity[1];
extern const Overload k_F_cross_entropy[1];
extern const Overload k_F_ctc_loss[2];
extern const Overload k_F_dropout[1];
extern const Overload k_F_dropout1d[1];
extern const Overload k_F_dropout2d[1];
extern const Overload k_F_dropout3d[1];
extern const Overload k_F_elu[1];
extern const Overload k_F_embedding[1];
extern const Overload k_F_embedding_bag[1];
extern const Overload k_F_fold[1];
extern const Overload k_F_gaussian_nll_loss[1];
extern const Overload k_F_gelu[1];
extern const Overload k_F_glu[1];
extern const Overload k_F_grid_sample[1];
extern const Overload k_F_group_norm[1];
extern const Overload k_F_gumbel_softmax[1];
extern const Overload k_F_hardshrink[1];
extern const Overload k_F_hardsigmoid[1];
extern const Overload k_F_hardswish[1];
extern const Overload k_F_hardtanh[1];
extern const Overload k_F_hinge_embedding_loss[1];
extern const Overload k_F_huber_loss[1];
extern const Overload k_F_instance_norm[1];
extern const Overload k_F_interpolate[1];
extern const Overload k_F_kl_div[1];
extern const Overload k_F_l1_loss[1];
extern const Overload k_F_layer_norm[1];
extern const Overload k_F_leaky_relu[1];
extern const Overload k_F_linear[1];
extern const Overload k_F_linear_cross_entropy[1];
extern const Overload k_F_local_response_norm[1];
extern const Overload k_F_log_softmax[1];
extern const Overload k_F_logsigmoid[1];
extern const Overload k_F_margin_ranking_loss[1];
extern const Overload k_F_max_pool1d[2];
extern const Overload k_F_max_pool2d[2];
extern const Overload k_F_max_pool3d[2];
extern const Overload k_F_max_unpool1d[1];
extern const Overload k_F_max_unpool2d[1];
extern const Overload k_F_max_unpool3d[1];
extern const Overload k_F_mish[1];
extern const Overload k_F_mse_loss[1];
extern const Overload k_F_multi_margin_loss[1];
extern const Overload k_F_multilabel_soft_margin_loss[1];
extern const Overload k_F_nll_loss[1];
extern const Overload k_F_normalize[1];
extern const Overload k_F_one_hot[1];
extern const Overload k_F_pad[1];
extern const Overload k_F_pairwise_distance[1];
extern const Overload k_F_pixel_shuffle[1];
extern const Overload k_F_pixel_unshuffle[1];
extern const Overload k_F_poisson_nll_loss[1];
extern const Overload k_F_prelu[1];
extern const Overload k_F_relu[1];
extern const Overload k_F_relu6[1];
extern const Overload k_F_rms_norm[1];
extern const Overload k_F_scaled_dot_product_attention[1];
extern const Overload k_F_selu[1];
extern const Overload k_F_sigmoid[1];
extern const Overload k_F_silu[1];
extern const Overload k_F_smooth_l1_loss[1];
extern const Overload k_F_soft_margin_loss[1];
extern const Overload k_F_softmax[1];
extern const Overload k_F_softmin[1];
extern const Overload k_F_softplus[1];
extern const Overload k_F_softshrink[1];
extern const Overload k_F_softsign[1];
extern const Overload k_F_tanh[1];
extern const Overload k_F_tanhshrink[1];
extern const Overload k_F_threshold[1];
extern const Overload k_F_triplet_margin_loss[1];
extern const Overload k_F_unfold[1];
extern const Overload k_Profiler[1];
extern const Overload k_Profiler_chrome_trace[1];
extern const Overload k_Profiler_kernels[1];
extern const Overload k_Profiler_stop[1];
extern const Overload k_Profiler_table[1];
extern const Overload k_Tensor_backward[1];
extern const Overload k_Tensor_device[1];
extern const Overload k_Tensor_dtype[1];
extern const Overload k_Tensor_format[1];
extern const Overload k_Tensor_grad[1];
extern const Overload k_Tensor_is_leaf[1];
extern const Overload k_Tensor_read_bytes[1];
extern const Overload k_Tensor_requires_grad[1];
extern const Overload k_Tensor_requires_grad_in_place[1];
extern const Overload k_Tensor_retain_grad[1];
extern const Overload k_Tensor_set_grad[1];
extern const Overload k_Tensor_shape[1];
extern const Overload k_Tensor_size[1];
extern const Overload k_Tensor_where[1];
extern const Overload k_abs[1];
extern const Overload k_abs_in_place[1];
extern const Overload k_acos[1];
extern const Overload k_acos_in_place[1];
extern const Overload k_acosh[1];
extern const Overload k_acosh_in_place[1];
extern const Overload k_add[1];
extern const Overload k_add_in_place[1];
extern const Overload k_addbmm[1];
extern const Overload k_addcdiv[1];
extern const Overload k_addcdiv_in_place[1];
extern const Overload k_addcmul[1];
extern const Overload k_addcmul_in_place[1];
extern const Overload k_addmm[1];
extern const Overload k_addmm_in_place[1];
extern const Overload k_addmv[1];
extern const Overload k_addr[1];
extern const Overload k_all[1];
extern const Overload k_allclose[1];
extern const Overload k_amax[1];
extern const Overload k_amin[1];
extern const Overload k_aminmax[1];
extern const Overload k_amp_GradScaler[1];
extern const Overload k_amp_GradScaler_get_scale[1];
extern const Overload k_amp_GradScaler_is_enabled[1];
extern const Overload k_amp_GradScaler_load_state_dict[1];
extern const Overload k_amp_GradScaler_scale[1];
extern const Overload k_amp_GradScaler_state_dict[1];
extern const Overload k_amp_GradScaler_step[1];
extern const Overload k_amp_GradScaler_unscale_in_place[1];
extern const Overload k_amp_GradScaler_update[1];
extern const Overload k_any[1];
extern const Overload k_arange[2];
extern const Overload k_argmax[1];
extern const Overload k_argmin[1];
extern const Overload k_argsort[1];
extern const Overload k_asin[1];
extern const Overload k_asin_in_place[1];
extern const Overload k_asinh[1];
extern const Overload k_asinh_in_place[1];
extern const Overload k_atan[1];
extern const Overload k_atan2[1];
extern const Overload k_atan2_in_place[1];
extern const Overload k_atan_in_place[1];
extern const Overload k_atanh[1];
extern const Overload k_atanh_in_place[1];
extern const Overload k_atleast_1d[2];
extern const Overload k_atleast_2d[2];
extern const Overload k_atleast_3d[2];
extern const Overload k_autograd_grad[1];
extern const Overload k_baddbmm[1];
extern const Overload k_baddbmm_in_place[1];
extern const Overload k_bernoulli[1];
extern const Overload k_bernoulli_in_place[1];
extern const Overload k_bitwise_and[1];
extern const Overload k_bitwise_and_in_place[1];
extern const Overload k_bitwise_left_shift[1];
extern const Overload k_bitwise_not[1];
extern const Overload k_bitwise_not_in_place[1];
extern const Overload k_bitwise_or[1];
extern const Overload k_bitwise_or_in_place[1];
extern const Overload k_bitwise_right_shift[1];
extern const Overload k_bitwise_xor[1];
extern const Overload k_bitwise_xor_in_place[1];
extern const Overload k_blackman_window[1];
extern const Overload k_block_diag[1];
extern const Overload k_bmm[1];
extern const Overload k_broadcast_tensors[1];
extern const Overload k_broadcast_to[1];
extern const Overload k_bucketize[1];
extern const Overload k_cat[1];
extern const Overload k_cdist[1];
extern const Overload k_ceil[1];
extern const Overload k_ceil_in_place[1];
extern const Overload k_checkpoint[1];
extern const Overload k_chunk[1];
extern const Overload k_clamp[1];
extern const Overload k_clamp_in_place[1];
extern const Overload k_clamp_max[1];
extern const Overload k_clamp_max_in_place[1];
extern const Overload k_clamp_min[1];
extern const Overload k_clamp_min_in_place[1];
extern const Overload k_clone[1];
extern const Overload k_column_stack[1];
extern const Overload k_contiguous[1];
extern const Overload k_copy_in_place[1];
extern const Overload k_copysign[1];
extern const Overload k_corrcoef[1];
extern const Overload k_cos[1];
extern const Overload k_cos_in_place[1];
extern const Overload k_cosh[1];
extern const Overload k_cosh_in_place[1];
extern const Overload k_count_nonzero[1];
extern const Overload k_cov[1];
extern const Overload k_cummax[1];
extern const Overload k_cummin[1];
extern const Overload k_cumprod[1];
extern const Overload k_cumprod_in_place[1];
extern const Overload k_cumsum[1];
extern const Overload k_cumsum_in_place[1];
extern const Overload k_data_BatchSampler[1];
extern const Overload k_data_BatchSampler_batches[1];
extern const Overload k_data_DataLoader[3];
extern const Overload k_data_DataLoader_begin_epoch[1];
extern const Overload k_data_DataLoader_has_size[1];
extern const Overload k_data_DataLoader_load_state_dict[1];
extern const Overload k_data_DataLoader_next[1];
extern const Overload k_data_DataLoader_size[1];
extern const Overload k_data_DataLoader_state_dict[1];
extern const Overload k_data_Dataset_get[1];
extern const Overload k_data_Dataset_get_batch[1];
extern const Overload k_data_Dataset_size[1];
extern const Overload k_data_IterableDataset_next[1];
extern const Overload k_data_IterableDataset_restart[1];
extern const Overload k_data_RandomSampler[1];
extern const Overload k_data_RandomSampler_indices[1];
extern const Overload k_data_Subset[1];
extern const Overload k_data_SubsetRandomSampler[1];
extern const Overload k_data_SubsetRandomSampler_indices[1];
extern const Overload k_data_TensorDataset[1];
extern const Overload k_data_TokenDataset[1];
extern const Overload k_data_WeightedRandomSampler[1];
extern const Overload k_data_WeightedRandomSampler_indices[1];
extern const Overload k_data_color_jitter[1];
extern const Overload k_data_default_collate[1];
extern const Overload k_data_normalize[1];
extern const Overload k_data_pace[1];
extern const Overload k_data_pad_collate[1];
extern const Overload k_data_random_crop[1];
extern const Overload k_data_random_horizontal_flip[1];
extern const Overload k_data_random_resized_crop[1];
extern const Overload k_data_random_vertical_flip[1];
extern const Overload k_data_split_indices[1];
extern const Overload k_deg2rad[1];
extern const Overload k_detach[1];
extern const Overload k_diag[1];
extern const Overload k_diag_embed[1];
extern const Overload k_diagonal[1];
extern const Overload k_diff[1];
extern const Overload k_digamma[1];
extern const Overload k_dist[1];
extern const Overload k_distributed_Coordinator[1];
extern const Overload k_distributed_Coordinator_accepts[1];
extern const Overload k_distributed_Coordinator_advance[1];
extern const Overload k_distributed_Coordinator_cancel[1];
extern const Overload k_distributed_Coordinator_connect[1];
extern const Overload k_distributed_Coordinator_disconnect[1];
extern const Overload k_distributed_Coordinator_done[1];
extern const Overload k_distributed_Coordinator_finish[1];
extern const Overload k_distributed_Coordinator_history[1];
extern const Overload k_distributed_Coordinator_is_open[1];
extern const Overload k_distributed_Coordinator_next_message[1];
extern const Overload k_distributed_Coordinator_receive[1];
extern const Overload k_distributed_Coordinator_send[1];
extern const Overload k_distributed_Coordinator_sleep_seconds[1];
extern const Overload k_distributed_Coordinator_state_dict[1];
extern const Overload k_distributed_Coordinator_submit[1];
extern const Overload k_distributed_Coordinator_summary[1];
extern const Overload k_distributed_Coordinator_take_pending[1];
extern const Overload k_distributed_Coordinator_terms[1];
extern const Overload k_distributed_Coordinator_withdraw[1];
extern const Overload k_distributed_Worker[1];
extern const Overload k_distributed_Worker_advance[1];
extern const Overload k_distributed_Worker_cancel[1];
extern const Overload k_distributed_Worker_connect[1];
extern const Overload k_distributed_Worker_disconnect[1];
extern const Overload k_distributed_Worker_done[1];
extern const Overload k_distributed_Worker_has_work[1];
extern const Overload k_distributed_Worker_is_open[1];
extern const Overload k_distributed_Worker_next_message[1];
extern const Overload k_distributed_Worker_receive[1];
extern const Overload k_distributed_Worker_send[1];
extern const Overload k_distributed_Worker_summary[1];
extern const Overload k_distributions_Bernoulli[1];
extern const Overload k_distributions_Bernoulli_logits[1];
extern const Overload k_distributions_Bernoulli_probs[1];
extern const Overload k_distributions_Beta[1];
extern const Overload k_distributions_Categorical[1];
extern const Overload k_distributions_Categorical_logits[1];
extern const Overload k_distributions_Categorical_probs[1];
extern const Overload k_distributions_Dirichlet[1];
extern const Overload k_distributions_Distribution_batch_shape[1];
extern const Overload k_distributions_Distribution_entropy[1];
extern const Overload k_distributions_Distribution_event_shape[1];
extern const Overload k_distributions_Distribution_log_prob[1];
extern const Overload k_distributions_Distribution_mean[1];
extern const Overload k_distributions_Distribution_rsample[1];
extern const Overload k_distributions_Distribution_sample[1];
extern const Overload k_distributions_Distribution_stddev[1];
extern const Overload k_distributions_Distribution_variance[1];
extern const Overload k_distributions_Exponential[1];
extern const Overload k_distributions_Gamma[1];
extern const Overload k_distributions_Independent[1];
extern const Overload k_distributions_Laplace[1];
extern const Overload k_distributions_MultivariateNormal[1];
extern const Overload k_distributions_Normal[1];
extern const Overload k_distributions_Uniform[1];
extern const Overload k_distributions_kl_divergence[1];
extern const Overload k_div[1];
extern const Overload k_div_in_place[1];
extern const Overload k_dot[1];
extern const Overload k_dstack[1];
extern const Overload k_einsum[1];
extern const Overload k_empty[1];
extern const Overload k_empty_like[1];
extern const Overload k_eq[1];
extern const Overload k_eq_in_place[1];
extern const Overload k_equal[1];
extern const Overload k_erf[1];
extern const Overload k_erf_in_place[1];
extern const Overload k_erfc[1];
extern const Overload k_erfinv[1];
extern const Overload k_erfinv_in_place[1];
extern const Overload k_exp[1];
extern const Overload k_exp2[1];
extern const Overload k_exp2_in_place[1];
extern const Overload k_exp_in_place[1];
extern const Overload k_expand[1];
extern const Overload k_expand_as[1];
extern const Overload k_expm1[1];
extern const Overload k_expm1_in_place[1];
extern const Overload k_eye[1];
extern const Overload k_fill_in_place[1];
extern const Overload k_flatten[1];
extern const Overload k_flip[1];
extern const Overload k_fliplr[1];
extern const Overload k_flipud[1];
extern const Overload k_floor[1];
extern const Overload k_floor_in_place[1];
extern const Overload k_floor_divide[1];
extern const Overload k_floor_divide_in_place[1];
extern const Overload k_fmax[1];
extern const Overload k_fmin[1];
extern const Overload k_fmod[1];
extern const Overload k_fmod_in_place[1];
extern const Overload k_frac[1];
extern const Overload k_frac_in_place[1];
extern const Overload k_full[1];
extern const Overload k_full_like[1];
extern const Overload k_func_grad[1];
extern const Overload k_func_jacobian[1];
extern const Overload k_func_per_sample_grads[1];
extern const Overload k_func_vmap[1];
extern const Overload k_gather[1];
extern const Overload k_ge[1];
extern const Overload k_ge_in_place[1];
extern const Overload k_get_autocast_dtype[1];
extern const Overload k_gt[1];
extern const Overload k_gt_in_place[1];
extern const Overload k_hamming_window[1];
extern const Overload k_hann_window[1];
extern const Overload k_heaviside[1];
extern const Overload k_histc[1];
extern const Overload k_host_add_buffer[1];
extern const Overload k_host_add_module[1];
extern const Overload k_host_add_parameter[1];
extern const Overload k_host_apply[1];
extern const Overload k_host_check_untied[1];
extern const Overload k_host_convert_to[1];
extern const Overload k_host_dataset[1];
extern const Overload k_host_device_id[1];
extern const Overload k_host_enter_scope[1];
extern const Overload k_host_fill_tensor[1];
extern const Overload k_host_forward[1];
extern const Overload k_host_from_buffer[1];
extern const Overload k_host_group_options[1];
extern const Overload k_host_group_params[1];
extern const Overload k_host_leave_scope[1];
extern const Overload k_host_members[1];
extern const Overload k_host_move_to[1];
extern const Overload k_host_new_leaf[1];
extern const Overload k_host_new_module[1];
extern const Overload k_host_open_device[1];
extern const Overload k_host_pending[1];
extern const Overload k_host_prepare_to_load[1];
extern const Overload k_host_read_elements[1];
extern const Overload k_host_register_forward_hook[1];
extern const Overload k_host_register_forward_pre_hook[1];
extern const Overload k_host_register_hook[1];
extern const Overload k_host_reject[1];
extern const Overload k_host_remove_hook[1];
extern const Overload k_host_resolve[1];
extern const Overload k_host_run_kernel[1];
extern const Overload k_host_set_code_loader[1];
extern const Overload k_host_set_member[1];
extern const Overload k_host_set_submodule[1];
extern const Overload k_host_share_buffer[1];
extern const Overload k_host_stream[1];
extern const Overload k_host_summary[1];
extern const Overload k_host_tensor[1];
extern const Overload k_host_tensor_id[1];
extern const Overload k_host_unfreeze_head[1];
extern const Overload k_host_webgpu_device[1];
extern const Overload k_host_zero_grad[1];
extern const Overload k_hstack[1];
extern const Overload k_hypot[1];
extern const Overload k_index[1];
extern const Overload k_index_add[1];
extern const Overload k_index_add_in_place[1];
extern const Overload k_index_copy[1];
extern const Overload k_index_copy_in_place[1];
extern const Overload k_index_fill[1];
extern const Overload k_index_fill_in_place[1];
extern const Overload k_index_put[1];
extern const Overload k_index_put_in_place[1];
extern const Overload k_index_select[1];
extern const Overload k_inner[1];
extern const Overload k_io_Chats_has_pairs[1];
extern const Overload k_io_Chats_size[1];
extern const Overload k_io_LabelledAudio_classes[1];
extern const Overload k_io_LabelledAudio_files[1];
extern const Overload k_io_LabelledAudio_notes[1];
extern const Overload k_io_OnnxModule_forward[2];
extern const Overload k_io_OnnxModule_input_names[1];
extern const Overload k_io_OnnxModule_output_names[1];
extern const Overload k_io_OnnxModule_run[1];
extern const Overload k_io_Table_column_name[1];
extern const Overload k_io_Table_columns[1];
extern const Overload k_io_Table_decimal[1];
extern const Overload k_io_Table_file_row[1];
extern const Overload k_io_Table_is_numeric[1];
extern const Overload k_io_Table_notes[1];
extern const Overload k_io_Table_numbers[1];
extern const Overload k_io_Table_size[1];
extern const Overload k_io_Table_text[1];
extern const Overload k_io_Tokenizer_apply_chat_template[1];
extern const Overload k_io_Tokenizer_decode[1];
extern const Overload k_io_Tokenizer_encode[1];
extern const Overload k_io_Tokenizer_encode_batch[1];
extern const Overload k_io_Tokenizer_encode_chat[1];
extern const Overload k_io_Tokenizer_eos_token_id[1];
extern const Overload k_io_Tokenizer_eos_token_ids[1];
extern const Overload k_io_Tokenizer_model_max_length[1];
extern const Overload k_io_Tokenizer_pad_token_id[1];
extern const Overload k_io_Tokenizer_to_json[1];
extern const Overload k_io_Tokenizer_token_to_id[1];
extern const Overload k_io_Tokenizer_vocab_size[1];
extern const Overload k_io_character_tokenizer[1];
extern const Overload k_io_create_folder[1];
extern const Overload k_io_decode_audio[1];
extern const Overload k_io_decode_image[1];
extern const Overload k_io_export_onnx[1];
extern const Overload k_io_gunzip[1];
extern const Overload k_io_hub_fetch[1];
extern const Overload k_io_hub_place[1];
extern const Overload k_io_import_onnx[1];
extern const Overload k_io_inspect[1];
extern const Overload k_io_load[1];
extern const Overload k_io_load_adapter[1];
extern const Overload k_io_load_cifar[1];
extern const Overload k_io_load_distml[1];
extern const Overload k_io_load_file[1];
extern const Overload k_io_load_idx[1];
extern const Overload k_io_load_npy[1];
extern const Overload k_io_load_npz[1];
extern const Overload k_io_load_safetensors[1];
extern const Overload k_io_load_tokenizer[1];
extern const Overload k_io_open_folder[1];
extern const Overload k_io_open_hub[1];
extern const Overload k_io_open_storage[1];
extern const Overload k_io_open_table[1];
extern const Overload k_io_read_audio[1];
extern const Overload k_io_read_chats[1];
extern const Overload k_io_read_file[1];
extern const Overload k_io_read_images[1];
extern const Overload k_io_read_table[1];
extern const Overload k_io_read_text[1];
extern const Overload k_io_save_adapter[1];
extern const Overload k_io_save_distml[1];
extern const Overload k_io_save_file[1];
extern const Overload k_io_save_npy[1];
extern const Overload k_io_save_npz[1];
extern const Overload k_io_save_safetensors[1];
extern const Overload k_io_write_file[1];
extern const Overload k_is_grad_enabled[1];
extern const Overload k_isclose[1];
extern const Overload k_isfinite[1];
extern const Overload k_isin[1];
extern const Overload k_isinf[1];
extern const Overload k_isnan[1];
extern const Overload k_kron[1];
extern const Overload k_kthvalue[1];
extern const Overload k_le[1];
extern const Overload k_le_in_place[1];
extern const Overload k_lerp[1];
extern const Overload k_lerp_in_place[1];
extern const Overload k_lgamma[1];
extern const Overload k_linalg_cholesky[1];
extern const Overload k_linalg_cross[1];
extern const Overload k_linalg_det[1];
extern const Overload k_linalg_eigh[1];
extern const Overload k_linalg_eigvalsh[1];
extern const Overload k_linalg_inv[1];
extern const Overload k_linalg_matrix_norm[2];
extern const Overload k_linalg_matrix_power[1];
extern const Overload k_linalg_pinv[1];
extern const Overload k_linalg_qr[1];
extern const Overload k_linalg_slogdet[1];
extern const Overload k_linalg_solve[1];
extern const Overload k_linalg_solve_triangular[1];
extern const Overload k_linalg_svd[1];
extern const Overload k_linalg_svdvals[1];
extern const Overload k_linalg_vector_norm[1];
extern const Overload k_linspace[1];
extern const Overload k_log[1];
extern const Overload k_log10[1];
extern const Overload k_log10_in_place[1];
extern const Overload k_log1p[1];
extern const Overload k_log1p_in_place[1];
extern const Overload k_log2[1];
extern const Overload k_log2_in_place[1];
extern const Overload k_log_in_place[1];
extern const Overload k_logaddexp[1];
extern const Overload k_logcumsumexp[1];
extern const Overload k_logdet[1];
extern const Overload k_logical_and[1];
extern const Overload k_logical_and_in_place[1];
extern const Overload k_logical_not[1];
extern const Overload k_logical_not_in_place[1];
extern const Overload k_logical_or[1];
extern const Overload k_logical_or_in_place[1];
extern const Overload k_logical_xor[1];
extern const Overload k_logical_xor_in_place[1];
extern const Overload k_logit[1];
extern const Overload k_logit_in_place[1];
extern const Overload k_logsumexp[1];
extern const Overload k_lt[1];
extern const Overload k_lt_in_place[1];
extern const Overload k_manual_seed[1];
extern const Overload k_masked_fill[1];
extern const Overload k_masked_fill_in_place[1];
extern const Overload k_masked_scatter[1];
extern const Overload k_masked_scatter_in_place[1];
extern const Overload k_masked_select[1];
extern const Overload k_matmul[1];
extern const Overload k_max[3];
extern const Overload k_maximum[1];
extern const Overload k_mean[1];
extern const Overload k_median[2];
extern const Overload k_meshgrid[1];
extern const Overload k_min[3];
extern const Overload k_minimum[1];
extern const Overload k_mm[1];
extern const Overload k_models_CNN[1];
extern const Overload k_models_CNN_forward[1];
extern const Overload k_models_GPT[1];
extern const Overload k_models_GPT_forward[1];
extern const Overload k_models_GPT_generate[1];
extern const Overload k_models_MLP[1];
extern const Overload k_models_MLP_forward[1];
extern const Overload k_models_ResNet18[1];
extern const Overload k_models_ResNet18_forward[1];
extern const Overload k_movedim[1];
extern const Overload k_mul[1];
extern const Overload k_mul_in_place[1];
extern const Overload k_multinomial[1];
extern const Overload k_mv[1];
extern const Overload k_nan_to_num[1];
extern const Overload k_nan_to_num_in_place[1];
extern const Overload k_nanmean[1];
extern const Overload k_nansum[1];
extern const Overload k_narrow[1];
extern const Overload k_ne[1];
extern const Overload k_ne_in_place[1];
extern const Overload k_neg[1];
extern const Overload k_neg_in_place[1];
extern const Overload k_new_full[1];
extern const Overload k_new_ones[1];
extern const Overload k_new_zeros[1];
extern const Overload k_nn_AdaptiveAvgPool1d[1];
extern const Overload k_nn_AdaptiveAvgPool2d[1];
extern const Overload k_nn_AdaptiveAvgPool3d[1];
extern const Overload k_nn_AdaptiveMaxPool1d[1];
extern const Overload k_nn_AdaptiveMaxPool2d[1];
extern const Overload k_nn_AvgPool1d[1];
extern const Overload k_nn_AvgPool2d[1];
extern const Overload k_nn_AvgPool3d[1];
extern const Overload k_nn_BCELoss[1];
extern const Overload k_nn_BCEWithLogitsLoss[1];
extern const Overload k_nn_BatchNorm1d[1];
extern const Overload k_nn_BatchNorm2d[1];
extern const Overload k_nn_BatchNorm3d[1];
extern const Overload k_nn_Bilinear[1];
extern const Overload k_nn_Bilinear_forward[1];
extern const Overload k_nn_CELU[1];
extern const Overload k_nn_CTCLoss[1];
extern const Overload k_nn_CTCLoss_forward[2];
extern const Overload k_nn_ChannelShuffle[1];
extern const Overload k_nn_CircularPad1d[1];
extern const Overload k_nn_CircularPad2d[1];
extern const Overload k_nn_Comparison_forward[1];
extern const Overload k_nn_ConstantPad1d[1];
extern const Overload k_nn_ConstantPad2d[1];
extern const Overload k_nn_Conv1d[1];
extern const Overload k_nn_Conv2d[1];
extern const Overload k_nn_Conv3d[1];
extern const Overload k_nn_ConvTranspose1d[1];
extern const Overload k_nn_ConvTranspose2d[1];
extern const Overload k_nn_ConvTranspose3d[1];
extern const Overload k_nn_CosineEmbeddingLoss[1];
extern const Overload k_nn_CosineEmbeddingLoss_forward[1];
extern const Overload k_nn_CosineSimilarity[1];
extern const Overload k_nn_CrossEntropyLoss[1];
extern const Overload k_nn_Dropout[1];
extern const Overload k_nn_Dropout1d[1];
extern const Overload k_nn_Dropout2d[1];
extern const Overload k_nn_Dropout3d[1];
extern const Overload k_nn_ELU[1];
extern const Overload k_nn_Embedding[1];
extern const Overload k_nn_EmbeddingBag[1];
extern const Overload k_nn_EmbeddingBag_forward[1];
extern const Overload k_nn_Flatten[1];
extern const Overload k_nn_Fold[1];
extern const Overload k_nn_GELU[1];
extern const Overload k_nn_GLU[1];
extern const Overload k_nn_GRU[1];
extern const Overload k_nn_GRU_forward[2];
extern const Overload k_nn_GRUCell[1];
extern const Overload k_nn_GRUCell_forward[1];
extern const Overload k_nn_GaussianNLLLoss[1];
extern const Overload k_nn_GaussianNLLLoss_forward[1];
extern const Overload k_nn_GroupNorm[1];
extern const Overload k_nn_Hardshrink[1];
extern const Overload k_nn_Hardsigmoid[1];
extern const Overload k_nn_Hardswish[1];
extern const Overload k_nn_Hardtanh[1];
extern const Overload k_nn_HingeEmbeddingLoss[1];
extern const Overload k_nn_HuberLoss[1];
extern const Overload k_nn_Identity[1];
extern const Overload k_nn_InstanceNorm1d[1];
extern const Overload k_nn_InstanceNorm2d[1];
extern const Overload k_nn_InstanceNorm3d[1];
extern const Overload k_nn_KLDivLoss[1];
extern const Overload k_nn_L1Loss[1];
extern const Overload k_nn_LSTM[1];
extern const Overload k_nn_LSTM_forward[2];
extern const Overload k_nn_LSTMCell[1];
extern const Overload k_nn_LSTMCell_forward[1];
extern const Overload k_nn_Layer_forward[1];
extern const Overload k_nn_LayerNorm[1];
extern const Overload k_nn_LeakyReLU[1];
extern const Overload k_nn_Linear[1];
extern const Overload k_nn_LoRA[2];
extern const Overload k_nn_LoRA_adapter_state_dict[1];
extern const Overload k_nn_LoRA_load_adapter_state_dict[1];
extern const Overload k_nn_LoRA_merge[1];
extern const Overload k_nn_LoRA_merged_weights[1];
extern const Overload k_nn_LoRA_unload[1];
extern const Overload k_nn_LocalResponseNorm[1];
extern const Overload k_nn_LogSigmoid[1];
extern const Overload k_nn_LogSoftmax[1];
extern const Overload k_nn_Loss_forward[1];
extern const Overload k_nn_MSELoss[1];
extern const Overload k_nn_MarginRankingLoss[1];
extern const Overload k_nn_MarginRankingLoss_forward[1];
extern const Overload k_nn_MaxPool_forward_with_indices[1];
extern const Overload k_nn_MaxPool1d[1];
extern const Overload k_nn_MaxPool2d[1];
extern const Overload k_nn_MaxPool3d[1];
extern const Overload k_nn_MaxUnpool_forward[1];
extern const Overload k_nn_MaxUnpool1d[1];
extern const Overload k_nn_MaxUnpool2d[1];
extern const Overload k_nn_MaxUnpool3d[1];
extern const Overload k_nn_Mish[1];
extern const Overload k_nn_Module_buffers[1];
extern const Overload k_nn_Module_load_state_dict[1];
extern const Overload k_nn_Module_named_buffers[1];
extern const Overload k_nn_Module_named_parameters[1];
extern const Overload k_nn_Module_parameters[1];
extern const Overload k_nn_Module_requires_grad_in_place[1];
extern const Overload k_nn_Module_state_dict[1];
extern const Overload k_nn_Module_summary[1];
extern const Overload k_nn_Module_to[2];
extern const Overload k_nn_Module_train[1];
extern const Overload k_nn_Module_training[1];
extern const Overload k_nn_Module_zero_grad[1];
extern const Overload k_nn_MultiLabelSoftMarginLoss[1];
extern const Overload k_nn_MultiMarginLoss[1];
extern const Overload k_nn_MultiheadAttention[1];
extern const Overload k_nn_MultiheadAttention_forward[1];
extern const Overload k_nn_NLLLoss[1];
extern const Overload k_nn_PReLU[1];
extern const Overload k_nn_PairwiseDistance[1];
extern const Overload k_nn_PixelShuffle[1];
extern const Overload k_nn_PixelUnshuffle[1];
extern const Overload k_nn_PoissonNLLLoss[1];
extern const Overload k_nn_RMSNorm[1];
extern const Overload k_nn_RNN[1];
extern const Overload k_nn_RNN_forward[2];
extern const Overload k_nn_RNNCell[1];
extern const Overload k_nn_RNNCell_forward[1];
extern const Overload k_nn_ReLU[1];
extern const Overload k_nn_ReLU6[1];
extern const Overload k_nn_ReflectionPad1d[1];
extern const Overload k_nn_ReflectionPad2d[1];
extern const Overload k_nn_ReplicationPad1d[1];
extern const Overload k_nn_ReplicationPad2d[1];
extern const Overload k_nn_SELU[1];
extern const Overload k_nn_SiLU[1];
extern const Overload k_nn_Sigmoid[1];
extern const Overload k_nn_SmoothL1Loss[1];
extern const Overload k_nn_SoftMarginLoss[1];
extern const Overload k_nn_Softmax[1];
extern const Overload k_nn_Softmin[1];
extern const Overload k_nn_Softplus[1];
extern const Overload k_nn_Softshrink[1];
extern const Overload k_nn_Softsign[1];
extern const Overload k_nn_Tanh[1];
extern const Overload k_nn_Tanhshrink[1];
extern const Overload k_nn_Threshold[1];
extern const Overload k_nn_Transformer[1];
extern const Overload k_nn_Transformer_forward[1];
extern const Overload k_nn_TransformerDecoder[1];
extern const Overload k_nn_TransformerDecoder_forward[1];
extern const Overload k_nn_TransformerDecoderLayer[1];
extern const Overload k_nn_TransformerDecoderLayer_forward[1];
extern const Overload k_nn_TransformerEncoder[1];
extern const Overload k_nn_TransformerEncoder_forward[1];
extern const Overload k_nn_TransformerEncoderLayer[1];
extern const Overload k_nn_TransformerEncoderLayer_forward[1];
extern const Overload k_nn_TripletMarginLoss[1];
extern const Overload k_nn_TripletMarginLoss_forward[1];
extern const Overload k_nn_Unflatten[1];
extern const Overload k_nn_Unfold[1];
extern const Overload k_nn_Upsample[1];
extern const Overload k_nn_ZeroPad1d[1];
extern const Overload k_nn_ZeroPad2d[1];
extern const Overload k_nn_dequantize[2];
extern const Overload k_nn_generate_square_subsequent_mask[1];
extern const Overload k_nn_init_calculate_gain[1];
extern const Overload k_nn_init_constant_in_place[1];
extern const Overload k_nn_init_dirac_in_place[1];
extern const Overload k_nn_init_eye_in_place[1];
extern const Overload k_nn_init_kaiming_normal_in_place[1];
extern const Overload k_nn_init_kaiming_uniform_in_place[1];
extern const Overload k_nn_init_normal_in_place[1];
extern const Overload k_nn_init_ones_in_place[1];
extern const Overload k_nn_init_orthogonal_in_place[1];
extern const Overload k_nn_init_trunc_normal_in_place[1];
extern const Overload k_nn_init_uniform_in_place[1];
extern const Overload k_nn_init_xavier_normal_in_place[1];
extern const Overload k_nn_init_xavier_uniform_in_place[1];
extern const Overload k_nn_init_zeros_in_place[1];
extern const Overload k_nn_load_state_dict[1];
extern const Overload k_nn_quantize[2];
extern const Overload k_nn_quantized_bits[1];
extern const Overload k_nn_utils_clip_grad_norm_in_place[1];
extern const Overload k_nn_utils_clip_grad_value_in_place[1];
extern const Overload k_nn_utils_remove_spectral_norm[1];
extern const Overload k_nn_utils_remove_weight_norm[1];
extern const Overload k_nn_utils_rnn_pack_padded_sequence[1];
extern const Overload k_nn_utils_rnn_pack_sequence[1];
extern const Overload k_nn_utils_rnn_pad_packed_sequence[1];
extern const Overload k_nn_utils_rnn_pad_sequence[1];
extern const Overload k_nn_utils_spectral_norm[1];
extern const Overload k_nn_utils_weight_norm[1];
extern const Overload k_nonzero[2];
extern const Overload k_norm[1];
extern const Overload k_normal[2];
extern const Overload k_normal_in_place[1];
extern const Overload k_ones[1];
extern const Overload k_ones_like[1];
extern const Overload k_optim_Adadelta[2];
extern const Overload k_optim_Adagrad[2];
extern const Overload k_optim_Adam[2];
extern const Overload k_optim_AdamW[2];
extern const Overload k_optim_AdamW8bit[2];
extern const Overload k_optim_Muon[2];
extern const Overload k_optim_Optimizer_add_param_group[1];
extern const Overload k_optim_Optimizer_load_state_dict[1];
extern const Overload k_optim_Optimizer_option[1];
extern const Overload k_optim_Optimizer_set_option[1];
extern const Overload k_optim_Optimizer_state_dict[1];
extern const Overload k_optim_Optimizer_step[1];
extern const Overload k_optim_Optimizer_zero_grad[1];
extern const Overload k_optim_RMSprop[2];
extern const Overload k_optim_SGD[2];
extern const Overload k_optim_lr_scheduler_ConstantLR[1];
extern const Overload k_optim_lr_scheduler_CosineAnnealingLR[1];
extern const Overload k_optim_lr_scheduler_ExponentialLR[1];
extern const Overload k_optim_lr_scheduler_LRScheduler_get_last_lr[1];
extern const Overload k_optim_lr_scheduler_LRScheduler_last_epoch[1];
extern const Overload k_optim_lr_scheduler_LRScheduler_load_state_dict[1];
extern const Overload k_optim_lr_scheduler_LRScheduler_state_dict[1];
extern const Overload k_optim_lr_scheduler_LRScheduler_step[1];
extern const Overload k_optim_lr_scheduler_LambdaLR[2];
extern const Overload k_optim_lr_scheduler_LinearLR[1];
extern const Overload k_optim_lr_scheduler_MultiStepLR[1];
extern const Overload k_optim_lr_scheduler_OneCycleLR[2];
extern const Overload k_optim_lr_scheduler_ReduceLROnPlateau[1];
extern const Overload k_optim_lr_scheduler_SequentialLR[1];
extern const Overload k_optim_lr_scheduler_StepLR[1];
extern const Overload k_optim_swa_utils_AveragedModel[1];
extern const Overload k_optim_swa_utils_AveragedModel_update_parameters[1];
extern const Overload k_optim_swa_utils_update_averages[1];
extern const Overload k_outer[1];
extern const Overload k_permute[1];
extern const Overload k_pow[1];
extern const Overload k_pow_in_place[1];
extern const Overload k_pretrained_Model_chat[1];
extern const Overload k_pretrained_Model_config[1];
extern const Overload k_pretrained_Model_embed[1];
extern const Overload k_pretrained_Model_forward[1];
extern const Overload k_pretrained_Model_generate[1];
extern const Overload k_pretrained_Model_generate_text[1];
extern const Overload k_pretrained_Model_gradient_checkpointing_enable[1];
extern const Overload k_pretrained_Model_labels[1];
extern const Overload k_pretrained_Model_loss[1];
extern const Overload k_pretrained_Model_preprocess[1];
extern const Overload k_pretrained_gpt2[1];
extern const Overload k_pretrained_load[1];
extern const Overload k_pretrained_resnet18[1];
extern const Overload k_pretrained_save[1];
extern const Overload k_pretrained_save_gguf[1];
extern const Overload k_pretrained_tokenizer[1];
extern const Overload k_privacy_epsilon[1];
extern const Overload k_privacy_noise_multiplier[1];
extern const Overload k_prod[1];
extern const Overload k_quantile[1];
extern const Overload k_rad2deg[1];
extern const Overload k_rand[1];
extern const Overload k_rand_like[1];
extern const Overload k_randint[2];
extern const Overload k_randint_like[2];
extern const Overload k_randn[1];
extern const Overload k_randn_like[1];
extern const Overload k_randperm[1];
extern const Overload k_reciprocal[1];
extern const Overload k_reciprocal_in_place[1];
extern const Overload k_relu_in_place[1];
extern const Overload k_remainder[1];
extern const Overload k_remainder_in_place[1];
extern const Overload k_renorm[1];
extern const Overload k_repeat[1];
extern const Overload k_repeat_interleave[2];
extern const Overload k_reshape[1];
extern const Overload k_reshape_as[1];
extern const Overload k_roll[1];
extern const Overload k_rot90[1];
extern const Overload k_round[1];
extern const Overload k_round_in_place[1];
extern const Overload k_rsqrt[1];
extern const Overload k_rsqrt_in_place[1];
extern const Overload k_scatter[2];
extern const Overload k_scatter_in_place[2];
extern const Overload k_scatter_add[1];
extern const Overload k_scatter_add_in_place[1];
extern const Overload k_scatter_reduce[1];
extern const Overload k_scatter_reduce_in_place[1];
extern const Overload k_searchsorted[1];
extern const Overload k_select[1];
extern const Overload k_set_autocast_dtype[1];
extern const Overload k_set_debug_mode[1];
extern const Overload k_set_default_device[1];
extern const Overload k_set_grad_enabled[1];
extern const Overload k_sigmoid_in_place[1];
extern const Overload k_sign[1];
extern const Overload k_sign_in_place[1];
extern const Overload k_signbit[1];
extern const Overload k_sin[1];
extern const Overload k_sin_in_place[1];
extern const Overload k_sinc[1];
extern const Overload k_sinh[1];
extern const Overload k_sinh_in_place[1];
extern const Overload k_sort[1];
extern const Overload k_special_entr[1];
extern const Overload k_special_expit[1];
extern const Overload k_special_gammaln[1];
extern const Overload k_special_log_ndtr[1];
extern const Overload k_special_ndtr[1];
extern const Overload k_special_xlog1py[1];
extern const Overload k_special_xlogy[1];
extern const Overload k_split[2];
extern const Overload k_sqrt[1];
extern const Overload k_sqrt_in_place[1];
extern const Overload k_square[1];
extern const Overload k_square_in_place[1];
extern const Overload k_squeeze[2];
extern const Overload k_stack[1];
extern const Overload k_std[1];
extern const Overload k_std_mean[1];
extern const Overload k_stft[1];
extern const Overload k_sub[1];
extern const Overload k_sub_in_place[1];
extern const Overload k_sum[1];
extern const Overload k_synchronize[1];
extern const Overload k_t[1];
extern const Overload k_take[1];
extern const Overload k_take_along_dim[1];
extern const Overload k_tan[1];
extern const Overload k_tan_in_place[1];
extern const Overload k_tanh_in_place[1];
extern const Overload k_tasks_Job_notes[1];
extern const Overload k_tasks_Job_pipeline[1];
extern const Overload k_tasks_Job_report[1];
extern const Overload k_tasks_Job_trainer[1];
extern const Overload k_tasks_Job_validation_indices[1];
extern const Overload k_tasks_Pipeline_chat[1];
extern const Overload k_tasks_Pipeline_classes[1];
extern const Overload k_tasks_Pipeline_column_kinds[1];
extern const Overload k_tasks_Pipeline_columns[1];
extern const Overload k_tasks_Pipeline_embed[2];
extern const Overload k_tasks_Pipeline_evaluate[5];
extern const Overload k_tasks_Pipeline_export_onnx[1];
extern const Overload k_tasks_Pipeline_generate[1];
extern const Overload k_tasks_Pipeline_image_options[1];
extern const Overload k_tasks_Pipeline_input[1];
extern const Overload k_tasks_Pipeline_model[1];
extern const Overload k_tasks_Pipeline_predict[2];
extern const Overload k_tasks_Pipeline_report[3];
extern const Overload k_tasks_Pipeline_save[1];
extern const Overload k_tasks_Pipeline_save_adapter[1];
extern const Overload k_tasks_Pipeline_save_gguf[1];
extern const Overload k_tasks_Pipeline_save_pretrained[1];
extern const Overload k_tasks_Pipeline_target[1];
extern const Overload k_tasks_Pipeline_with_adapter[1];
extern const Overload k_tasks_audio_job[1];
extern const Overload k_tasks_chat_job[1];
extern const Overload k_tasks_described_job[1];
extern const Overload k_tasks_from_pretrained[1];
extern const Overload k_tasks_image_job[1];
extern const Overload k_tasks_load_for_chats[1];
extern const Overload k_tasks_load_pipeline[1];
extern const Overload k_tasks_report_html[1];
extern const Overload k_tasks_table_job[1];
extern const Overload k_tasks_text_job[1];
extern const Overload k_tensor_split[2];
extern const Overload k_tensordot[2];
extern const Overload k_tile[1];
extern const Overload k_to[2];
extern const Overload k_topk[1];
extern const Overload k_trace[1];
extern const Overload k_train_Metrics[1];
extern const Overload k_train_Metrics_compute[1];
extern const Overload k_train_Metrics_load_state_dict[1];
extern const Overload k_train_Metrics_reset[1];
extern const Overload k_train_Metrics_state_dict[1];
extern const Overload k_train_Metrics_update[1];
extern const Overload k_train_Metrics_update_mean[1];
extern const Overload k_train_Trainer[1];
extern const Overload k_train_Trainer_advance[1];
extern const Overload k_train_Trainer_cancel[1];
extern const Overload k_train_Trainer_done[1];
extern const Overload k_train_Trainer_fit[1];
extern const Overload k_train_Trainer_load_checkpoint[1];
extern const Overload k_train_Trainer_save_checkpoint[1];
extern const Overload k_train_Trainer_summary[1];
extern const Overload k_transpose[1];
extern const Overload k_trapezoid[1];
extern const Overload k_tril[1];
extern const Overload k_tril_in_place[1];
extern const Overload k_triu[1];
extern const Overload k_triu_in_place[1];
extern const Overload k_trunc[1];
extern const Overload k_trunc_in_place[1];
extern const Overload k_type_as[1];
extern const Overload k_unbind[1];
extern const Overload k_unflatten[1];
extern const Overload k_unfold[1];
extern const Overload k_uniform_in_place[1];
extern const Overload k_unsqueeze[1];
extern const Overload k_var[1];
extern const Overload k_var_mean[1];
extern const Overload k_view[1];
extern const Overload k_view_as[1];
extern const Overload k_vstack[1];
extern const Overload k_where[1];
extern const Overload k_xlogy_in_place[1];
extern const Overload k_zero_in_place[1];
extern const Overload k_zeros[1];
extern const Overload k_zeros_like[1];

constexpr Function kFunctions[] = {
    {"Device.empty_cache", k_Device_empty_cache},
    {"Device.features", k_Device_features},
    {"Device.is_lost", k_Device_is_lost},
    {"Device.kind", k_Device_kind},
    {"Device.memory", k_Device_memory},
    {"Device.name", k_Device_name},
    {"Device.reason", k_Device_reason},
    {"Device.synchronize", k_Device_synchronize},
    {"F.adaptive_avg_pool1d", k_F_adaptive_avg_pool1d},
    {"F.adaptive_avg_pool2d", k_F_adaptive_avg_pool2d},
    {"F.adaptive_avg_pool3d", k_F_adaptive_avg_pool3d},
    {"F.adaptive_max_pool1d", k_F_adaptive_max_pool1d},
    {"F.adaptive_max_pool2d", k_F_adaptive_max_pool2d},
    {"F.affine_grid", k_F_affine_grid},
    {"F.avg_pool1d", k_F_avg_pool1d},
    {"F.avg_pool2d", k_F_avg_pool2d},
    {"F.avg_pool3d", k_F_avg_pool3d},
    {"F.batch_norm", k_F_batch_norm},
    {"F.bilinear", k_F_bilinear},
    {"F.binary_cross_entropy", k_F_binary_cross_entropy},
    {"F.binary_cross_entropy_with_logits", k_F_binary_cross_entropy_with_logits},
    {"F.celu", k_F_celu},
    {"F.channel_shuffle", k_F_channel_shuffle},
    {"F.conv1d", k_F_conv1d},
    {"F.conv2d", k_F_conv2d},
    {"F.conv3d", k_F_conv3d},
    {"F.conv_transpose1d", k_F_conv_transpose1d},
    {"F.conv_transpose2d", k_F_conv_transpose2d},
    {"F.conv_transpose3d", k_F_conv_transpose3d},
    {"F.cosine_embedding_loss", k_F_cosine_embedding_loss},
    {"F.cosine_similarity", k_F_cosine_similarity},
    {"F.cross_entropy", k_F_cross_entropy},
    {"F.ctc_loss", k_F_ctc_loss},
    {"F.dropout", k_F_dropout},
    {"F.dropout1d", k_F_dropout1d},
    {"F.dropout2d", k_F_dropout2d},
    {"F.dropout3d", k_F_dropout3d},
    {"F.elu", k_F_elu},
    {"F.embedding", k_F_embedding},
    {"F.embedding_bag", k_F_embedding_bag},
    {"F.fold", k_F_fold},
    {"F.gaussian_nll_loss", k_F_gaussian_nll_loss},
    {"F.gelu", k_F_gelu},
    {"F.glu", k_F_glu},
    {"F.grid_sample", k_F_grid_sample},
    {"F.group_norm", k_F_group_norm},
    {"F.gumbel_softmax", k_F_gumbel_softmax},
    {"F.hardshrink", k_F_hardshrink},
    {"F.hardsigmoid", k_F_hardsigmoid},
    {"F.hardswish", k_F_hardswish},
    {"F.hardtanh", k_F_hardtanh},
    {"F.hinge_embedding_loss", k_F_hinge_embedding_loss},
    {"F.huber_loss", k_F_huber_loss},
    {"F.instance_norm", k_F_instance_norm},
    {"F.interpolate", k_F_interpolate},
    {"F.kl_div", k_F_kl_div},
    {"F.l1_loss", k_F_l1_loss},
    {"F.layer_norm", k_F_layer_norm},
    {"F.leaky_relu", k_F_leaky_relu},
    {"F.linear", k_F_linear},
    {"F.linear_cross_entropy", k_F_linear_cross_entropy},
    {"F.local_response_norm", k_F_local_response_norm},
    {"F.log_softmax", k_F_log_softmax},
    {"F.logsigmoid", k_F_logsigmoid},
    {"F.margin_ranking_loss", k_F_margin_ranking_loss},
    {"F.max_pool1d", k_F_max_pool1d},
    {"F.max_pool2d", k_F_max_pool2d},
    {"F.max_pool3d", k_F_max_pool3d},
    {"F.max_unpool1d", k_F_max_unpool1d},
    {"F.max_unpool2d", k_F_max_unpool2d},
    {"F.max_unpool3d", k_F_max_unpool3d},
    {"F.mish", k_F_mish},
    {"F.mse_loss", k_F_mse_loss},
    {"F.multi_margin_loss", k_F_multi_margin_loss},
    {"F.multilabel_soft_margin_loss", k_F_multilabel_soft_margin_loss},
    {"F.nll_loss", k_F_nll_loss},
    {"F.normalize", k_F_normalize},
    {"F.one_hot", k_F_one_hot},
    {"F.pad", k_F_pad},
    {"F.pairwise_distance", k_F_pairwise_distance},
    {"F.pixel_shuffle", k_F_pixel_shuffle},
    {"F.pixel_unshuffle", k_F_pixel_unshuffle},
    {"F.poisson_nll_loss", k_F_poisson_nll_loss},
    {"F.prelu", k_F_prelu},
    {"F.relu", k_F_relu},
    {"F.relu6", k_F_relu6},
    {"F.rms_norm", k_F_rms_norm},
    {"F.scaled_dot_product_attention", k_F_scaled_dot_product_attention},
    {"F.selu", k_F_selu},
    {"F.sigmoid", k_F_sigmoid},
    {"F.silu", k_F_silu},
    {"F.smooth_l1_loss", k_F_smooth_l1_loss},
    {"F.soft_margin_loss", k_F_soft_margin_loss},
    {"F.softmax", k_F_softmax},
    {"F.softmin", k_F_softmin},
    {"F.softplus", k_F_softplus},
    {"F.softshrink", k_F_softshrink},
    {"F.softsign", k_F_softsign},
    {"F.tanh", k_F_tanh},
    {"F.tanhshrink", k_F_tanhshrink},
    {"F.threshold", k_F_threshold},
    {"F.triplet_margin_loss", k_F_triplet_margin_loss},
    {"F.unfold", k_F_unfold},
    {"Profiler", k_Profiler},
    {"Profiler.chrome_trace", k_Profiler_chrome_trace},
    {"Profiler.kernels", k_Profiler_kernels},
    {"Profiler.stop", k_Profiler_stop},
    {"Profiler.table", k_Profiler_table},
    {"Tensor.backward", k_Tensor_backward},
    {"Tensor.device", k_Tensor_device},
    {"Tensor.dtype", k_Tensor_dtype},
    {"Tensor.format", k_Tensor_format},
    {"Tensor.grad", k_Tensor_grad},
    {"Tensor.is_leaf", k_Tensor_is_leaf},
    {"Tensor.read_bytes", k_Tensor_read_bytes},
    {"Tensor.requires_grad", k_Tensor_requires_grad},
    {"Tensor.requires_grad_", k_Tensor_requires_grad_in_place},
    {"Tensor.retain_grad", k_Tensor_retain_grad},
    {"Tensor.set_grad", k_Tensor_set_grad},
    {"Tensor.shape", k_Tensor_shape},
    {"Tensor.size", k_Tensor_size},
    {"Tensor.where", k_Tensor_where},
    {"abs", k_abs},
    {"abs_", k_abs_in_place},
    {"acos", k_acos},
    {"acos_", k_acos_in_place},
    {"acosh", k_acosh},
    {"acosh_", k_acosh_in_place},
    {"add", k_add},
    {"add_", k_add_in_place},
    {"addbmm", k_addbmm},
    {"addcdiv", k_addcdiv},
    {"addcdiv_", k_addcdiv_in_place},
    {"addcmul", k_addcmul},
    {"addcmul_", k_addcmul_in_place},
    {"addmm", k_addmm},
    {"addmm_", k_addmm_in_place},
    {"addmv", k_addmv},
    {"addr", k_addr},
    {"all", k_all},
    {"allclose", k_allclose},
    {"amax", k_amax},
    {"amin", k_amin},
    {"aminmax", k_aminmax},
    {"amp.GradScaler", k_amp_GradScaler},
    {"amp.GradScaler.get_scale", k_amp_GradScaler_get_scale},
    {"amp.GradScaler.is_enabled", k_amp_GradScaler_is_enabled},
    {"amp.GradScaler.load_state_dict", k_amp_GradScaler_load_state_dict},
    {"amp.GradScaler.scale", k_amp_GradScaler_scale},
    {"amp.GradScaler.state_dict", k_amp_GradScaler_state_dict},
    {"amp.GradScaler.step", k_amp_GradScaler_step},
    {"amp.GradScaler.unscale_", k_amp_GradScaler_unscale_in_place},
    {"amp.GradScaler.update", k_amp_GradScaler_update},
    {"any", k_any},
    {"arange", k_arange},
    {"argmax", k_argmax},
    {"argmin", k_argmin},
    {"argsort", k_argsort},
    {"asin", k_asin},
    {"asin_", k_asin_in_place},
    {"asinh", k_asinh},
    {"asinh_", k_asinh_in_place},
    {"atan", k_atan},
    {"atan2", k_atan2},
    {"atan2_", k_atan2_in_place},
    {"atan_", k_atan_in_place},
    {"atanh", k_atanh},
    {"atanh_", k_atanh_in_place},
    {"atleast_1d", k_atleast_1d},
    {"atleast_2d", k_atleast_2d},
    {"atleast_3d", k_atleast_3d},
    {"autograd.grad", k_autograd_grad},
    {"baddbmm", k_baddbmm},
    {"baddbmm_", k_baddbmm_in_place},
    {"bernoulli", k_bernoulli},
    {"bernoulli_", k_bernoulli_in_place},
    {"bitwise_and", k_bitwise_and},
    {"bitwise_and_", k_bitwise_and_in_place},
    {"bitwise_left_shift", k_bitwise_left_shift},
    {"bitwise_not", k_bitwise_not},
    {"bitwise_not_", k_bitwise_not_in_place},
    {"bitwise_or", k_bitwise_or},
    {"bitwise_or_", k_bitwise_or_in_place},
    {"bitwise_right_shift", k_bitwise_right_shift},
    {"bitwise_xor", k_bitwise_xor},
    {"bitwise_xor_", k_bitwise_xor_in_place},
    {"blackman_window", k_blackman_window},
    {"block_diag", k_block_diag},
    {"bmm", k_bmm},
    {"broadcast_tensors", k_broadcast_tensors},
    {"broadcast_to", k_broadcast_to},
    {"bucketize", k_bucketize},
    {"cat", k_cat},
    {"cdist", k_cdist},
    {"ceil", k_ceil},
    {"ceil_", k_ceil_in_place},
    {"checkpoint", k_checkpoint},
    {"chunk", k_chunk},
    {"clamp", k_clamp},
    {"clamp_", k_clamp_in_place},
    {"clamp_max", k_clamp_max},
    {"clamp_max_", k_clamp_max_in_place},
    {"clamp_min", k_clamp_min},
    {"clamp_min_", k_clamp_min_in_place},
    {"clone", k_clone},
    {"column_stack", k_column_stack},
    {"contiguous", k_contiguous},
    {"copy_", k_copy_in_place},
    {"copysign", k_copysign},
    {"corrcoef", k_corrcoef},
    {"cos", k_cos},
    {"cos_", k_cos_in_place},
    {"cosh", k_cosh},
    {"cosh_", k_cosh_in_place},
    {"count_nonzero", k_count_nonzero},
    {"cov", k_cov},
    {"cummax", k_cummax},
    {"cummin", k_cummin},
    {"cumprod", k_cumprod},
    {"cumprod_", k_cumprod_in_place},
    {"cumsum", k_cumsum},
    {"cumsum_", k_cumsum_in_place},
    {"data.BatchSampler", k_data_BatchSampler},
    {"data.BatchSampler.batches", k_data_BatchSampler_batches},
    {"data.DataLoader", k_data_DataLoader},
    {"data.DataLoader.begin_epoch", k_data_DataLoader_begin_epoch},
    {"data.DataLoader.has_size", k_data_DataLoader_has_size},
    {"data.DataLoader.load_state_dict", k_data_DataLoader_load_state_dict},
    {"data.DataLoader.next", k_data_DataLoader_next},
    {"data.DataLoader.size", k_data_DataLoader_size},
    {"data.DataLoader.state_dict", k_data_DataLoader_state_dict},
    {"data.Dataset.get", k_data_Dataset_get},
    {"data.Dataset.get_batch", k_data_Dataset_get_batch},
    {"data.Dataset.size", k_data_Dataset_size},
    {"data.IterableDataset.next", k_data_IterableDataset_next},
    {"data.IterableDataset.restart", k_data_IterableDataset_restart},
    {"data.RandomSampler", k_data_RandomSampler},
    {"data.RandomSampler.indices", k_data_RandomSampler_indices},
    {"data.Subset", k_data_Subset},
    {"data.SubsetRandomSampler", k_data_SubsetRandomSampler},
    {"data.SubsetRandomSampler.indices", k_data_SubsetRandomSampler_indices},
    {"data.TensorDataset", k_data_TensorDataset},
    {"data.TokenDataset", k_data_TokenDataset},
    {"data.WeightedRandomSampler", k_data_WeightedRandomSampler},
    {"data.WeightedRandomSampler.indices", k_data_WeightedRandomSampler_indices},
    {"data.color_jitter", k_data_color_jitter},
    {"data.default_collate", k_data_default_collate},
    {"data.normalize", k_data_normalize},
    {"data.pace", k_data_pace},
    {"data.pad_collate", k_data_pad_collate},
    {"data.random_crop", k_data_random_crop},
    {"data.random_horizontal_flip", k_data_random_horizontal_flip},
    {"data.random_resized_crop", k_data_random_resized_crop},
    {"data.random_vertical_flip", k_data_random_vertical_flip},
    {"data.split_indices", k_data_split_indices},
    {"deg2rad", k_deg2rad},
    {"detach", k_detach},
    {"diag", k_diag},
    {"diag_embed", k_diag_embed},
    {"diagonal", k_diagonal},
    {"diff", k_diff},
    {"digamma", k_digamma},
    {"dist", k_dist},
    {"distributed.Coordinator", k_distributed_Coordinator},
    {"distributed.Coordinator.accepts", k_distributed_Coordinator_accepts},
    {"distributed.Coordinator.advance", k_distributed_Coordinator_advance},
    {"distributed.Coordinator.cancel", k_distributed_Coordinator_cancel},
    {"distributed.Coordinator.connect", k_distributed_Coordinator_connect},
    {"distributed.Coordinator.disconnect", k_distributed_Coordinator_disconnect},
    {"distributed.Coordinator.done", k_distributed_Coordinator_done},
    {"distributed.Coordinator.finish", k_distributed_Coordinator_finish},
    {"distributed.Coordinator.history", k_distributed_Coordinator_history},
    {"distributed.Coordinator.is_open", k_distributed_Coordinator_is_open},
    {"distributed.Coordinator.next_message", k_distributed_Coordinator_next_message},
    {"distributed.Coordinator.receive", k_distributed_Coordinator_receive},
    {"distributed.Coordinator.send", k_distributed_Coordinator_send},
    {"distributed.Coordinator.sleep_seconds", k_distributed_Coordinator_sleep_seconds},
    {"distributed.Coordinator.state_dict", k_distributed_Coordinator_state_dict},
    {"distributed.Coordinator.submit", k_distributed_Coordinator_submit},
    {"distributed.Coordinator.summary", k_distributed_Coordinator_summary},
    {"distributed.Coordinator.take_pending", k_distributed_Coordinator_take_pending},
    {"distributed.Coordinator.terms", k_distributed_Coordinator_terms},
    {"distributed.Coordinator.withdraw", k_distributed_Coordinator_withdraw},
    {"distributed.Worker", k_distributed_Worker},
    {"distributed.Worker.advance", k_distributed_Worker_advance},
    {"distributed.Worker.cancel", k_distributed_Worker_cancel},
    {"distributed.Worker.connect", k_distributed_Worker_connect},
    {"distributed.Worker.disconnect", k_distributed_Worker_disconnect},
    {"distributed.Worker.done", k_distributed_Worker_done},
    {"distributed.Worker.has_work", k_distributed_Worker_has_work},
    {"distributed.Worker.is_open", k_distributed_Worker_is_open},
    {"distributed.Worker.next_message", k_distributed_Worker_next_message},
    {"distributed.Worker.receive", k_distributed_Worker_receive},
    {"distributed.Worker.send", k_distributed_Worker_send},
    {"distributed.Worker.summary", k_distributed_Worker_summary},
    {"distributions.Bernoulli", k_distributions_Bernoulli},
    {"distributions.Bernoulli.logits", k_distributions_Bernoulli_logits},
    {"distributions.Bernoulli.probs", k_distributions_Bernoulli_probs},
    {"distributions.Beta", k_distributions_Beta},
    {"distributions.Categorical", k_distributions_Categorical},
    {"distributions.Categorical.logits", k_distributions_Categorical_logits},
    {"distributions.Categorical.probs", k_distributions_Categorical_probs},
    {"distributions.Dirichlet", k_distributions_Dirichlet},
    {"distributions.Distribution.batch_shape", k_distributions_Distribution_batch_shape},
    {"distributions.Distribution.entropy", k_distributions_Distribution_entropy},
    {"distributions.Distribution.event_shape", k_distributions_Distribution_event_shape},
    {"distributions.Distribution.log_prob", k_distributions_Distribution_log_prob},
    {"distributions.Distribution.mean", k_distributions_Distribution_mean},
    {"distributions.Distribution.rsample", k_distributions_Distribution_rsample},
    {"distributions.Distribution.sample", k_distributions_Distribution_sample},
    {"distributions.Distribution.stddev", k_distributions_Distribution_stddev},
    {"distributions.Distribution.variance", k_distributions_Distribution_variance},
    {"distributions.Exponential", k_distributions_Exponential},
    {"distributions.Gamma", k_distributions_Gamma},
    {"distributions.Independent", k_distributions_Independent},
    {"distributions.Laplace", k_distributions_Laplace},
    {"distributions.MultivariateNormal", k_distributions_MultivariateNormal},
    {"distributions.Normal", k_distributions_Normal},
    {"distributions.Uniform", k_distributions_Uniform},
    {"distributions.kl_divergence", k_distributions_kl_divergence},
    {"div", k_div},
    {"div_", k_div_in_place},
    {"dot", k_dot},
    {"dstack", k_dstack},
    {"einsum", k_einsum},
    {"empty", k_empty},
    {"empty_like", k_empty_like},
    {"eq", k_eq},
    {"eq_", k_eq_in_place},
    {"equal", k_equal},
    {"erf", k_erf},
    {"erf_", k_erf_in_place},
    {"erfc", k_erfc},
    {"erfinv", k_erfinv},
    {"erfinv_", k_erfinv_in_place},
    {"exp", k_exp},
    {"exp2", k_exp2},
    {"exp2_", k_exp2_in_place},
    {"exp_", k_exp_in_place},
    {"expand", k_expand},
    {"expand_as", k_expand_as},
    {"expm1", k_expm1},
    {"expm1_", k_expm1_in_place},
    {"eye", k_eye},
    {"fill_", k_fill_in_place},
    {"flatten", k_flatten},
    {"flip", k_flip},
    {"fliplr", k_fliplr},
    {"flipud", k_flipud},
    {"floor", k_floor},
    {"floor_", k_floor_in_place},
    {"floor_divide", k_floor_divide},
    {"floor_divide_", k_floor_divide_in_place},
    {"fmax", k_fmax},
    {"fmin", k_fmin},
    {"fmod", k_fmod},
    {"fmod_", k_fmod_in_place},
    {"frac", k_frac},
    {"frac_", k_frac_in_place},
    {"full", k_full},
    {"full_like", k_full_like},
    {"func.grad", k_func_grad},
    {"func.jacobian", k_func_jacobian},
    {"func.per_sample_grads", k_func_per_sample_grads},
    {"func.vmap", k_func_vmap},
    {"gather", k_gather},
    {"ge", k_ge},
    {"ge_", k_ge_in_place},
    {"get_autocast_dtype", k_get_autocast_dtype},
    {"gt", k_gt},
    {"gt_", k_gt_in_place},
    {"hamming_window", k_hamming_window},
    {"hann_window", k_hann_window},
    {"heaviside", k_heaviside},
    {"histc", k_histc},
#ifndef EVERYGRAD_JS_HOST
    {"host.add_buffer", k_host_add_buffer},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"host.add_module", k_host_add_module},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"host.add_parameter", k_host_add_parameter},
#endif
    {"host.apply", k_host_apply},
    {"host.check_untied", k_host_check_untied},
    {"host.convert_to", k_host_convert_to},
    {"host.dataset", k_host_dataset},
    {"host.device_id", k_host_device_id},
    {"host.enter_scope", k_host_enter_scope},
    {"host.fill_tensor", k_host_fill_tensor},
    {"host.forward", k_host_forward},
    {"host.from_buffer", k_host_from_buffer},
    {"host.group_options", k_host_group_options},
    {"host.group_params", k_host_group_params},
    {"host.leave_scope", k_host_leave_scope},
    {"host.members", k_host_members},
    {"host.move_to", k_host_move_to},
    {"host.new_leaf", k_host_new_leaf},
#ifndef EVERYGRAD_JS_HOST
    {"host.new_module", k_host_new_module},
#endif
    {"host.open_device", k_host_open_device},
    {"host.pending", k_host_pending},
    {"host.prepare_to_load", k_host_prepare_to_load},
    {"host.read_elements", k_host_read_elements},
    {"host.register_forward_hook", k_host_register_forward_hook},
    {"host.register_forward_pre_hook", k_host_register_forward_pre_hook},
    {"host.register_hook", k_host_register_hook},
    {"host.reject", k_host_reject},
    {"host.remove_hook", k_host_remove_hook},
    {"host.resolve", k_host_resolve},
    {"host.run_kernel", k_host_run_kernel},
    {"host.set_code_loader", k_host_set_code_loader},
    {"host.set_member", k_host_set_member},
    {"host.set_submodule", k_host_set_submodule},
    {"host.share_buffer", k_host_share_buffer},
    {"host.stream", k_host_stream},
    {"host.summary", k_host_summary},
    {"host.tensor", k_host_tensor},
    {"host.tensor_id", k_host_tensor_id},
    {"host.unfreeze_head", k_host_unfreeze_head},
    {"host.webgpu_device", k_host_webgpu_device},
    {"host.zero_grad", k_host_zero_grad},
    {"hstack", k_hstack},
    {"hypot", k_hypot},
    {"index", k_index},
    {"index_add", k_index_add},
    {"index_add_", k_index_add_in_place},
    {"index_copy", k_index_copy},
    {"index_copy_", k_index_copy_in_place},
    {"index_fill", k_index_fill},
    {"index_fill_", k_index_fill_in_place},
    {"index_put", k_index_put},
    {"index_put_", k_index_put_in_place},
    {"index_select", k_index_select},
    {"inner", k_inner},
    {"io.Chats.has_pairs", k_io_Chats_has_pairs},
    {"io.Chats.size", k_io_Chats_size},
    {"io.LabelledAudio.classes", k_io_LabelledAudio_classes},
    {"io.LabelledAudio.files", k_io_LabelledAudio_files},
    {"io.LabelledAudio.notes", k_io_LabelledAudio_notes},
    {"io.OnnxModule.forward", k_io_OnnxModule_forward},
    {"io.OnnxModule.input_names", k_io_OnnxModule_input_names},
    {"io.OnnxModule.output_names", k_io_OnnxModule_output_names},
    {"io.OnnxModule.run", k_io_OnnxModule_run},
    {"io.Table.column_name", k_io_Table_column_name},
    {"io.Table.columns", k_io_Table_columns},
    {"io.Table.decimal", k_io_Table_decimal},
    {"io.Table.file_row", k_io_Table_file_row},
    {"io.Table.is_numeric", k_io_Table_is_numeric},
    {"io.Table.notes", k_io_Table_notes},
    {"io.Table.numbers", k_io_Table_numbers},
    {"io.Table.size", k_io_Table_size},
    {"io.Table.text", k_io_Table_text},
    {"io.Tokenizer.apply_chat_template", k_io_Tokenizer_apply_chat_template},
    {"io.Tokenizer.decode", k_io_Tokenizer_decode},
    {"io.Tokenizer.encode", k_io_Tokenizer_encode},
    {"io.Tokenizer.encode_batch", k_io_Tokenizer_encode_batch},
    {"io.Tokenizer.encode_chat", k_io_Tokenizer_encode_chat},
    {"io.Tokenizer.eos_token_id", k_io_Tokenizer_eos_token_id},
    {"io.Tokenizer.eos_token_ids", k_io_Tokenizer_eos_token_ids},
    {"io.Tokenizer.model_max_length", k_io_Tokenizer_model_max_length},
    {"io.Tokenizer.pad_token_id", k_io_Tokenizer_pad_token_id},
    {"io.Tokenizer.to_json", k_io_Tokenizer_to_json},
    {"io.Tokenizer.token_to_id", k_io_Tokenizer_token_to_id},
    {"io.Tokenizer.vocab_size", k_io_Tokenizer_vocab_size},
    {"io.character_tokenizer", k_io_character_tokenizer},
#ifndef EVERYGRAD_JS_HOST
    {"io.create_folder", k_io_create_folder},
#endif
    {"io.decode_audio", k_io_decode_audio},
    {"io.decode_image", k_io_decode_image},
    {"io.export_onnx", k_io_export_onnx},
    {"io.gunzip", k_io_gunzip},
    {"io.hub_fetch", k_io_hub_fetch},
    {"io.hub_place", k_io_hub_place},
    {"io.import_onnx", k_io_import_onnx},
    {"io.inspect", k_io_inspect},
    {"io.load", k_io_load},
    {"io.load_adapter", k_io_load_adapter},
    {"io.load_cifar", k_io_load_cifar},
    {"io.load_distml", k_io_load_distml},
#ifndef EVERYGRAD_JS_HOST
    {"io.load_file", k_io_load_file},
#endif
    {"io.load_idx", k_io_load_idx},
    {"io.load_npy", k_io_load_npy},
    {"io.load_npz", k_io_load_npz},
    {"io.load_safetensors", k_io_load_safetensors},
    {"io.load_tokenizer", k_io_load_tokenizer},
#ifndef EVERYGRAD_JS_HOST
    {"io.open_folder", k_io_open_folder},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"io.open_hub", k_io_open_hub},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"io.open_storage", k_io_open_storage},
#endif
    {"io.open_table", k_io_open_table},
    {"io.read_audio", k_io_read_audio},
    {"io.read_chats", k_io_read_chats},
#ifndef EVERYGRAD_JS_HOST
    {"io.read_file", k_io_read_file},
#endif
    {"io.read_images", k_io_read_images},
    {"io.read_table", k_io_read_table},
    {"io.read_text", k_io_read_text},
    {"io.save_adapter", k_io_save_adapter},
    {"io.save_distml", k_io_save_distml},
#ifndef EVERYGRAD_JS_HOST
    {"io.save_file", k_io_save_file},
#endif
    {"io.save_npy", k_io_save_npy},
    {"io.save_npz", k_io_save_npz},
    {"io.save_safetensors", k_io_save_safetensors},
#ifndef EVERYGRAD_JS_HOST
    {"io.write_file", k_io_write_file},
#endif
    {"is_grad_enabled", k_is_grad_enabled},
    {"isclose", k_isclose},
    {"isfinite", k_isfinite},
    {"isin", k_isin},
    {"isinf", k_isinf},
    {"isnan", k_isnan},
    {"kron", k_kron},
    {"kthvalue", k_kthvalue},
    {"le", k_le},
    {"le_", k_le_in_place},
    {"lerp", k_lerp},
    {"lerp_", k_lerp_in_place},
    {"lgamma", k_lgamma},
    {"linalg.cholesky", k_linalg_cholesky},
    {"linalg.cross", k_linalg_cross},
    {"linalg.det", k_linalg_det},
    {"linalg.eigh", k_linalg_eigh},
    {"linalg.eigvalsh", k_linalg_eigvalsh},
    {"linalg.inv", k_linalg_inv},
    {"linalg.matrix_norm", k_linalg_matrix_norm},
    {"linalg.matrix_power", k_linalg_matrix_power},
    {"linalg.pinv", k_linalg_pinv},
    {"linalg.qr", k_linalg_qr},
    {"linalg.slogdet", k_linalg_slogdet},
    {"linalg.solve", k_linalg_solve},
    {"linalg.solve_triangular", k_linalg_solve_triangular},
    {"linalg.svd", k_linalg_svd},
    {"linalg.svdvals", k_linalg_svdvals},
    {"linalg.vector_norm", k_linalg_vector_norm},
    {"linspace", k_linspace},
    {"log", k_log},
    {"log10", k_log10},
    {"log10_", k_log10_in_place},
    {"log1p", k_log1p},
    {"log1p_", k_log1p_in_place},
    {"log2", k_log2},
    {"log2_", k_log2_in_place},
    {"log_", k_log_in_place},
    {"log_softmax", k_F_log_softmax},
    {"logaddexp", k_logaddexp},
    {"logcumsumexp", k_logcumsumexp},
    {"logdet", k_logdet},
    {"logical_and", k_logical_and},
    {"logical_and_", k_logical_and_in_place},
    {"logical_not", k_logical_not},
    {"logical_not_", k_logical_not_in_place},
    {"logical_or", k_logical_or},
    {"logical_or_", k_logical_or_in_place},
    {"logical_xor", k_logical_xor},
    {"logical_xor_", k_logical_xor_in_place},
    {"logit", k_logit},
    {"logit_", k_logit_in_place},
    {"logsumexp", k_logsumexp},
    {"lt", k_lt},
    {"lt_", k_lt_in_place},
    {"manual_seed", k_manual_seed},
    {"masked_fill", k_masked_fill},
    {"masked_fill_", k_masked_fill_in_place},
    {"masked_scatter", k_masked_scatter},
    {"masked_scatter_", k_masked_scatter_in_place},
    {"masked_select", k_masked_select},
    {"matmul", k_matmul},
    {"max", k_max},
    {"maximum", k_maximum},
    {"mean", k_mean},
    {"median", k_median},
    {"meshgrid", k_meshgrid},
    {"min", k_min},
    {"minimum", k_minimum},
    {"mm", k_mm},
    {"models.CNN", k_models_CNN},
    {"models.CNN.forward", k_models_CNN_forward},
    {"models.GPT", k_models_GPT},
    {"models.GPT.forward", k_models_GPT_forward},
    {"models.GPT.generate", k_models_GPT_generate},
    {"models.MLP", k_models_MLP},
    {"models.MLP.forward", k_models_MLP_forward},
    {"models.ResNet18", k_models_ResNet18},
    {"models.ResNet18.forward", k_models_ResNet18_forward},
    {"movedim", k_movedim},
    {"mul", k_mul},
    {"mul_", k_mul_in_place},
    {"multinomial", k_multinomial},
    {"mv", k_mv},
    {"nan_to_num", k_nan_to_num},
    {"nan_to_num_", k_nan_to_num_in_place},
    {"nanmean", k_nanmean},
    {"nansum", k_nansum},
    {"narrow", k_narrow},
    {"ne", k_ne},
    {"ne_", k_ne_in_place},
    {"neg", k_neg},
    {"neg_", k_neg_in_place},
    {"new_full", k_new_full},
    {"new_ones", k_new_ones},
    {"new_zeros", k_new_zeros},
    {"nn.AdaptiveAvgPool1d", k_nn_AdaptiveAvgPool1d},
    {"nn.AdaptiveAvgPool2d", k_nn_AdaptiveAvgPool2d},
    {"nn.AdaptiveAvgPool3d", k_nn_AdaptiveAvgPool3d},
    {"nn.AdaptiveMaxPool1d", k_nn_AdaptiveMaxPool1d},
    {"nn.AdaptiveMaxPool2d", k_nn_AdaptiveMaxPool2d},
    {"nn.AvgPool1d", k_nn_AvgPool1d},
    {"nn.AvgPool2d", k_nn_AvgPool2d},
    {"nn.AvgPool3d", k_nn_AvgPool3d},
    {"nn.BCELoss", k_nn_BCELoss},
    {"nn.BCEWithLogitsLoss", k_nn_BCEWithLogitsLoss},
    {"nn.BatchNorm1d", k_nn_BatchNorm1d},
    {"nn.BatchNorm2d", k_nn_BatchNorm2d},
    {"nn.BatchNorm3d", k_nn_BatchNorm3d},
    {"nn.Bilinear", k_nn_Bilinear},
    {"nn.Bilinear.forward", k_nn_Bilinear_forward},
    {"nn.CELU", k_nn_CELU},
    {"nn.CTCLoss", k_nn_CTCLoss},
    {"nn.CTCLoss.forward", k_nn_CTCLoss_forward},
    {"nn.ChannelShuffle", k_nn_ChannelShuffle},
    {"nn.CircularPad1d", k_nn_CircularPad1d},
    {"nn.CircularPad2d", k_nn_CircularPad2d},
    {"nn.Comparison.forward", k_nn_Comparison_forward},
    {"nn.ConstantPad1d", k_nn_ConstantPad1d},
    {"nn.ConstantPad2d", k_nn_ConstantPad2d},
    {"nn.Conv1d", k_nn_Conv1d},
    {"nn.Conv2d", k_nn_Conv2d},
    {"nn.Conv3d", k_nn_Conv3d},
    {"nn.ConvTranspose1d", k_nn_ConvTranspose1d},
    {"nn.ConvTranspose2d", k_nn_ConvTranspose2d},
    {"nn.ConvTranspose3d", k_nn_ConvTranspose3d},
    {"nn.CosineEmbeddingLoss", k_nn_CosineEmbeddingLoss},
    {"nn.CosineEmbeddingLoss.forward", k_nn_CosineEmbeddingLoss_forward},
    {"nn.CosineSimilarity", k_nn_CosineSimilarity},
    {"nn.CrossEntropyLoss", k_nn_CrossEntropyLoss},
    {"nn.Dropout", k_nn_Dropout},
    {"nn.Dropout1d", k_nn_Dropout1d},
    {"nn.Dropout2d", k_nn_Dropout2d},
    {"nn.Dropout3d", k_nn_Dropout3d},
    {"nn.ELU", k_nn_ELU},
    {"nn.Embedding", k_nn_Embedding},
    {"nn.EmbeddingBag", k_nn_EmbeddingBag},
    {"nn.EmbeddingBag.forward", k_nn_EmbeddingBag_forward},
    {"nn.Flatten", k_nn_Flatten},
    {"nn.Fold", k_nn_Fold},
    {"nn.GELU", k_nn_GELU},
    {"nn.GLU", k_nn_GLU},
    {"nn.GRU", k_nn_GRU},
    {"nn.GRU.forward", k_nn_GRU_forward},
    {"nn.GRUCell", k_nn_GRUCell},
    {"nn.GRUCell.forward", k_nn_GRUCell_forward},
    {"nn.GaussianNLLLoss", k_nn_GaussianNLLLoss},
    {"nn.GaussianNLLLoss.forward", k_nn_GaussianNLLLoss_forward},
    {"nn.GroupNorm", k_nn_GroupNorm},
    {"nn.Hardshrink", k_nn_Hardshrink},
    {"nn.Hardsigmoid", k_nn_Hardsigmoid},
    {"nn.Hardswish", k_nn_Hardswish},
    {"nn.Hardtanh", k_nn_Hardtanh},
    {"nn.HingeEmbeddingLoss", k_nn_HingeEmbeddingLoss},
    {"nn.HuberLoss", k_nn_HuberLoss},
    {"nn.Identity", k_nn_Identity},
    {"nn.InstanceNorm1d", k_nn_InstanceNorm1d},
    {"nn.InstanceNorm2d", k_nn_InstanceNorm2d},
    {"nn.InstanceNorm3d", k_nn_InstanceNorm3d},
    {"nn.KLDivLoss", k_nn_KLDivLoss},
    {"nn.L1Loss", k_nn_L1Loss},
    {"nn.LSTM", k_nn_LSTM},
    {"nn.LSTM.forward", k_nn_LSTM_forward},
    {"nn.LSTMCell", k_nn_LSTMCell},
    {"nn.LSTMCell.forward", k_nn_LSTMCell_forward},
    {"nn.Layer.forward", k_nn_Layer_forward},
    {"nn.LayerNorm", k_nn_LayerNorm},
    {"nn.LeakyReLU", k_nn_LeakyReLU},
    {"nn.Linear", k_nn_Linear},
    {"nn.LoRA", k_nn_LoRA},
    {"nn.LoRA.adapter_state_dict", k_nn_LoRA_adapter_state_dict},
    {"nn.LoRA.load_adapter_state_dict", k_nn_LoRA_load_adapter_state_dict},
    {"nn.LoRA.merge", k_nn_LoRA_merge},
    {"nn.LoRA.merged_weights", k_nn_LoRA_merged_weights},
    {"nn.LoRA.unload", k_nn_LoRA_unload},
    {"nn.LocalResponseNorm", k_nn_LocalResponseNorm},
    {"nn.LogSigmoid", k_nn_LogSigmoid},
    {"nn.LogSoftmax", k_nn_LogSoftmax},
    {"nn.Loss.forward", k_nn_Loss_forward},
    {"nn.MSELoss", k_nn_MSELoss},
    {"nn.MarginRankingLoss", k_nn_MarginRankingLoss},
    {"nn.MarginRankingLoss.forward", k_nn_MarginRankingLoss_forward},
    {"nn.MaxPool.forward_with_indices", k_nn_MaxPool_forward_with_indices},
    {"nn.MaxPool1d", k_nn_MaxPool1d},
    {"nn.MaxPool2d", k_nn_MaxPool2d},
    {"nn.MaxPool3d", k_nn_MaxPool3d},
    {"nn.MaxUnpool.forward", k_nn_MaxUnpool_forward},
    {"nn.MaxUnpool1d", k_nn_MaxUnpool1d},
    {"nn.MaxUnpool2d", k_nn_MaxUnpool2d},
    {"nn.MaxUnpool3d", k_nn_MaxUnpool3d},
    {"nn.Mish", k_nn_Mish},
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.buffers", k_nn_Module_buffers},
#endif
    {"nn.Module.load_state_dict", k_nn_Module_load_state_dict},
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.named_buffers", k_nn_Module_named_buffers},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.named_parameters", k_nn_Module_named_parameters},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.parameters", k_nn_Module_parameters},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.requires_grad_", k_nn_Module_requires_grad_in_place},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.state_dict", k_nn_Module_state_dict},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.summary", k_nn_Module_summary},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.to", k_nn_Module_to},
#endif
    {"nn.Module.train", k_nn_Module_train},
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.training", k_nn_Module_training},
#endif
#ifndef EVERYGRAD_JS_HOST
    {"nn.Module.zero_grad", k_nn_Module_zero_grad},
#endif
    {"nn.MultiLabelSoftMarginLoss", k_nn_MultiLabelSoftMarginLoss},
    {"nn.MultiMarginLoss", k_nn_MultiMarginLoss},
    {"nn.MultiheadAttention", k_nn_MultiheadAttention},
    {"nn.MultiheadAttention.forward", k_nn_MultiheadAttention_forward},
    {"nn.NLLLoss", k_nn_NLLLoss},
    {"nn.PReLU", k_nn_PReLU},
    {"nn.PairwiseDistance", k_nn_PairwiseDistance},
    {"nn.PixelShuffle", k_nn_PixelShuffle},
    {"nn.PixelUnshuffle", k_nn_PixelUnshuffle},
    {"nn.PoissonNLLLoss", k_nn_PoissonNLLLoss},
    {"nn.RMSNorm", k_nn_RMSNorm},
    {"nn.RNN", k_nn_RNN},
    {"nn.RNN.forward", k_nn_RNN_forward},
    {"nn.RNNCell", k_nn_RNNCell},
    {"nn.RNNCell.forward", k_nn_RNNCell_forward},
    {"nn.ReLU", k_nn_ReLU},
    {"nn.ReLU6", k_nn_ReLU6},
    {"nn.ReflectionPad1d", k_nn_ReflectionPad1d},
    {"nn.ReflectionPad2d", k_nn_ReflectionPad2d},
    {"nn.ReplicationPad1d", k_nn_ReplicationPad1d},
    {"nn.ReplicationPad2d", k_nn_ReplicationPad2d},
    {"nn.SELU", k_nn_SELU},
    {"nn.SiLU", k_nn_SiLU},
    {"nn.Sigmoid", k_nn_Sigmoid},
    {"nn.SmoothL1Loss", k_nn_SmoothL1Loss},
    {"nn.SoftMarginLoss", k_nn_SoftMarginLoss},
    {"nn.Softmax", k_nn_Softmax},
    {"nn.Softmin", k_nn_Softmin},
    {"nn.Softplus", k_nn_Softplus},
    {"nn.Softshrink", k_nn_Softshrink},
    {"nn.Softsign", k_nn_Softsign},
    {"nn.Tanh", k_nn_Tanh},
    {"nn.Tanhshrink", k_nn_Tanhshrink},
    {"nn.Threshold", k_nn_Threshold},
    {"nn.Transformer", k_nn_Transformer},
    {"nn.Transformer.forward", k_nn_Transformer_forward},
    {"nn.TransformerDecoder", k_nn_TransformerDecoder},
    {"nn.TransformerDecoder.forward", k_nn_TransformerDecoder_forward},
    {"nn.TransformerDecoderLayer", k_nn_TransformerDecoderLayer},
    {"nn.TransformerDecoderLayer.forward", k_nn_TransformerDecoderLayer_forward},
    {"nn.TransformerEncoder", k_nn_TransformerEncoder},
    {"nn.TransformerEncoder.forward", k_nn_TransformerEncoder_forward},
    {"nn.TransformerEncoderLayer", k_nn_TransformerEncoderLayer},
    {"nn.TransformerEncoderLayer.forward", k_nn_TransformerEncoderLayer_forward},
    {"nn.TripletMarginLoss", k_nn_TripletMarginLoss},
    {"nn.TripletMarginLoss.forward", k_nn_TripletMarginLoss_forward},
    {"nn.Unflatten", k_nn_Unflatten},
    {"nn.Unfold", k_nn_Unfold},
    {"nn.Upsample", k_nn_Upsample},
    {"nn.ZeroPad1d", k_nn_ZeroPad1d},
    {"nn.ZeroPad2d", k_nn_ZeroPad2d},
    {"nn.dequantize", k_nn_dequantize},
    {"nn.generate_square_subsequent_mask", k_nn_generate_square_subsequent_mask},
    {"nn.init.calculate_gain", k_nn_init_calculate_gain},
    {"nn.init.constant_", k_nn_init_constant_in_place},
    {"nn.init.dirac_", k_nn_init_dirac_in_place},
    {"nn.init.eye_", k_nn_init_eye_in_place},
    {"nn.init.kaiming_normal_", k_nn_init_kaiming_normal_in_place},
    {"nn.init.kaiming_uniform_", k_nn_init_kaiming_uniform_in_place},
    {"nn.init.normal_", k_nn_init_normal_in_place},
    {"nn.init.ones_", k_nn_init_ones_in_place},
    {"nn.init.orthogonal_", k_nn_init_orthogonal_in_place},
    {"nn.init.trunc_normal_", k_nn_init_trunc_normal_in_place},
    {"nn.init.uniform_", k_nn_init_uniform_in_place},
    {"nn.init.xavier_normal_", k_nn_init_xavier_normal_in_place},
    {"nn.init.xavier_uniform_", k_nn_init_xavier_uniform_in_place},
    {"nn.init.zeros_", k_nn_init_zeros_in_place},
    {"nn.load_state_dict", k_nn_load_state_dict},
    {"nn.quantize", k_nn_quantize},
    {"nn.quantized_bits", k_nn_quantized_bits},
    {"nn.utils.clip_grad_norm_", k_nn_utils_clip_grad_norm_in_place},
    {"nn.utils.clip_grad_value_", k_nn_utils_clip_grad_value_in_place},
    {"nn.utils.remove_spectral_norm", k_nn_utils_remove_spectral_norm},
    {"nn.utils.remove_weight_norm", k_nn_utils_remove_weight_norm},
    {"nn.utils.rnn.pack_padded_sequence", k_nn_utils_rnn_pack_padded_sequence},
    {"nn.utils.rnn.pack_sequence", k_nn_utils_rnn_pack_sequence},
    {"nn.utils.rnn.pad_packed_sequence", k_nn_utils_rnn_pad_packed_sequence},
    {"nn.utils.rnn.pad_sequence", k_nn_utils_rnn_pad_sequence},
    {"nn.utils.spectral_norm", k_nn_utils_spectral_norm},
    {"nn.utils.weight_norm", k_nn_utils_weight_norm},
    {"nonzero", k_nonzero},
    {"norm", k_norm},
    {"normal", k_normal},
    {"normal_", k_normal_in_place},
    {"ones", k_ones},
    {"ones_like", k_ones_like},
    {"optim.Adadelta", k_optim_Adadelta},
    {"optim.Adagrad", k_optim_Adagrad},
    {"optim.Adam", k_optim_Adam},
    {"optim.AdamW", k_optim_AdamW},
    {"optim.AdamW8bit", k_optim_AdamW8bit},
    {"optim.Muon", k_optim_Muon},
    {"optim.Optimizer.add_param_group", k_optim_Optimizer_add_param_group},
    {"optim.Optimizer.load_state_dict", k_optim_Optimizer_load_state_dict},
    {"optim.Optimizer.option", k_optim_Optimizer_option},
    {"optim.Optimizer.set_option", k_optim_Optimizer_set_option},
    {"optim.Optimizer.state_dict", k_optim_Optimizer_state_dict},
    {"optim.Optimizer.step", k_optim_Optimizer_step},
    {"optim.Optimizer.zero_grad", k_optim_Optimizer_zero_grad},
    {"optim.RMSprop", k_optim_RMSprop},
    {"optim.SGD", k_optim_SGD},
    {"optim.lr_scheduler.ConstantLR", k_optim_lr_scheduler_ConstantLR},
    {"optim.lr_scheduler.CosineAnnealingLR", k_optim_lr_scheduler_CosineAnnealingLR},
    {"optim.lr_scheduler.ExponentialLR", k_optim_lr_scheduler_ExponentialLR},
    {"optim.lr_scheduler.LRScheduler.get_last_lr", k_optim_lr_scheduler_LRScheduler_get_last_lr},
    {"optim.lr_scheduler.LRScheduler.last_epoch", k_optim_lr_scheduler_LRScheduler_last_epoch},
    {"optim.lr_scheduler.LRScheduler.load_state_dict", k_optim_lr_scheduler_LRScheduler_load_state_dict},
    {"optim.lr_scheduler.LRScheduler.state_dict", k_optim_lr_scheduler_LRScheduler_state_dict},
    {"optim.lr_scheduler.LRScheduler.step", k_optim_lr_scheduler_LRScheduler_step},
    {"optim.lr_scheduler.LambdaLR", k_optim_lr_scheduler_LambdaLR},
    {"optim.lr_scheduler.LinearLR", k_optim_lr_scheduler_LinearLR},
    {"optim.lr_scheduler.MultiStepLR", k_optim_lr_scheduler_MultiStepLR},
    {"optim.lr_scheduler.OneCycleLR", k_optim_lr_scheduler_OneCycleLR},
    {"optim.lr_scheduler.ReduceLROnPlateau", k_optim_lr_scheduler_ReduceLROnPlateau},
    {"optim.lr_scheduler.SequentialLR", k_optim_lr_scheduler_SequentialLR},
    {"optim.lr_scheduler.StepLR", k_optim_lr_scheduler_StepLR},
    {"optim.swa_utils.AveragedModel", k_optim_swa_utils_AveragedModel},
    {"optim.swa_utils.AveragedModel.update_parameters", k_optim_swa_utils_AveragedModel_update_parameters},
    {"optim.swa_utils.update_averages", k_optim_swa_utils_update_averages},
    {"outer", k_outer},
    {"permute", k_permute},
    {"pow", k_pow},
    {"pow_", k_pow_in_place},
    {"pretrained.Model.chat", k_pretrained_Model_chat},
    {"pretrained.Model.config", k_pretrained_Model_config},
    {"pretrained.Model.embed", k_pretrained_Model_embed},
    {"pretrained.Model.forward", k_pretrained_Model_forward},
    {"pretrained.Model.generate", k_pretrained_Model_generate},
    {"pretrained.Model.generate_text", k_pretrained_Model_generate_text},
    {"pretrained.Model.gradient_checkpointing_enable", k_pretrained_Model_gradient_checkpointing_enable},
    {"pretrained.Model.labels", k_pretrained_Model_labels},
    {"pretrained.Model.loss", k_pretrained_Model_loss},
    {"pretrained.Model.preprocess", k_pretrained_Model_preprocess},
    {"pretrained.gpt2", k_pretrained_gpt2},
    {"pretrained.load", k_pretrained_load},
    {"pretrained.resnet18", k_pretrained_resnet18},
    {"pretrained.save", k_pretrained_save},
    {"pretrained.save_gguf", k_pretrained_save_gguf},
    {"pretrained.tokenizer", k_pretrained_tokenizer},
    {"privacy.epsilon", k_privacy_epsilon},
    {"privacy.noise_multiplier", k_privacy_noise_multiplier},
    {"prod", k_prod},
    {"quantile", k_quantile},
    {"rad2deg", k_rad2deg},
    {"rand", k_rand},
    {"rand_like", k_rand_like},
    {"randint", k_randint},
    {"randint_like", k_randint_like},
    {"randn", k_randn},
    {"randn_like", k_randn_like},
    {"randperm", k_randperm},
    {"reciprocal", k_reciprocal},
    {"reciprocal_", k_reciprocal_in_place},
    {"relu", k_F_relu},
    {"relu_", k_relu_in_place},
    {"remainder", k_remainder},
    {"remainder_", k_remainder_in_place},
    {"renorm", k_renorm},
    {"repeat", k_repeat},
    {"repeat_interleave", k_repeat_interleave},
    {"reshape", k_reshape},
    {"reshape_as", k_reshape_as},
    {"roll", k_roll},
    {"rot90", k_rot90},
    {"round", k_round},
    {"round_", k_round_in_place},
    {"rsqrt", k_rsqrt},
    {"rsqrt_", k_rsqrt_in_place},
    {"scatter", k_scatter},
    {"scatter_", k_scatter_in_place},
    {"scatter_add", k_scatter_add},
    {"scatter_add_", k_scatter_add_in_place},
    {"scatter_reduce", k_scatter_reduce},
    {"scatter_reduce_", k_scatter_reduce_in_place},
    {"searchsorted", k_searchsorted},
    {"select", k_select},
    {"set_autocast_dtype", k_set_autocast_dtype},
    {"set_debug_mode", k_set_debug_mode},
    {"set_default_device", k_set_default_device},
    {"set_grad_enabled", k_set_grad_enabled},
    {"sigmoid", k_F_sigmoid},
    {"sigmoid_", k_sigmoid_in_place},
    {"sign", k_sign},
    {"sign_", k_sign_in_place},
    {"signbit", k_signbit},
    {"sin", k_sin},
    {"sin_", k_sin_in_place},
    {"sinc", k_sinc},
    {"sinh", k_sinh},
    {"sinh_", k_sinh_in_place},
    {"softmax", k_F_softmax},
    {"sort", k_sort},
    {"special.digamma", k_digamma},
    {"special.entr", k_special_entr},
    {"special.erf", k_erf},
    {"special.erfc", k_erfc},
    {"special.erfinv", k_erfinv},
    {"special.exp2", k_exp2},
    {"special.expit", k_special_expit},
    {"special.expm1", k_expm1},
    {"special.gammaln", k_special_gammaln},
    {"special.log1p", k_log1p},
    {"special.log_ndtr", k_special_log_ndtr},
    {"special.logit", k_logit},
    {"special.ndtr", k_special_ndtr},
    {"special.sinc", k_sinc},
    {"special.xlog1py", k_special_xlog1py},
    {"special.xlogy", k_special_xlogy},
    {"split", k_split},
    {"sqrt", k_sqrt},
    {"sqrt_", k_sqrt_in_place},
    {"square", k_square},
    {"square_", k_square_in_place},
    {"squeeze", k_squeeze},
    {"stack", k_stack},
    {"std", k_std},
    {"std_mean", k_std_mean},
    {"stft", k_stft},
    {"sub", k_sub},
    {"sub_", k_sub_in_place},
    {"sum", k_sum},
    {"synchronize", k_synchronize},
    {"t", k_t},
    {"take", k_take},
    {"take_along_dim", k_take_along_dim},
    {"tan", k_tan},
    {"tan_", k_tan_in_place},
    {"tanh", k_F_tanh},
    {"tanh_", k_tanh_in_place},
    {"tasks.Job.notes", k_tasks_Job_notes},
    {"tasks.Job.pipeline", k_tasks_Job_pipeline},
    {"tasks.Job.report", k_tasks_Job_report},
    {"tasks.Job.trainer", k_tasks_Job_trainer},
    {"tasks.Job.validation_indices", k_tasks_Job_validation_indices},
    {"tasks.Pipeline.chat", k_tasks_Pipeline_chat},
    {"tasks.Pipeline.classes", k_tasks_Pipeline_classes},
    {"tasks.Pipeline.column_kinds", k_tasks_Pipeline_column_kinds},
    {"tasks.Pipeline.columns", k_tasks_Pipeline_columns},
    {"tasks.Pipeline.embed", k_tasks_Pipeline_embed},
    {"tasks.Pipeline.evaluate", k_tasks_Pipeline_evaluate},
    {"tasks.Pipeline.export_onnx", k_tasks_Pipeline_export_onnx},
    {"tasks.Pipeline.generate", k_tasks_Pipeline_generate},
    {"tasks.Pipeline.image_options", k_tasks_Pipeline_image_options},
    {"tasks.Pipeline.input", k_tasks_Pipeline_input},
    {"tasks.Pipeline.model", k_tasks_Pipeline_model},
    {"tasks.Pipeline.predict", k_tasks_Pipeline_predict},
    {"tasks.Pipeline.report", k_tasks_Pipeline_report},
    {"tasks.Pipeline.save", k_tasks_Pipeline_save},
    {"tasks.Pipeline.save_adapter", k_tasks_Pipeline_save_adapter},
    {"tasks.Pipeline.save_gguf", k_tasks_Pipeline_save_gguf},
    {"tasks.Pipeline.save_pretrained", k_tasks_Pipeline_save_pretrained},
    {"tasks.Pipeline.target", k_tasks_Pipeline_target},
    {"tasks.Pipeline.with_adapter", k_tasks_Pipeline_with_adapter},
    {"tasks.audio_job", k_tasks_audio_job},
    {"tasks.chat_job", k_tasks_chat_job},
    {"tasks.described_job", k_tasks_described_job},
    {"tasks.from_pretrained", k_tasks_from_pretrained},
    {"tasks.image_job", k_tasks_image_job},
    {"tasks.load_for_chats", k_tasks_load_for_chats},
    {"tasks.load_pipeline", k_tasks_load_pipeline},
    {"tasks.report_html", k_tasks_report_html},
    {"tasks.table_job", k_tasks_table_job},
    {"tasks.text_job", k_tasks_text_job},
    {"tensor_split", k_tensor_split},
    {"tensordot", k_tensordot},
    {"tile", k_tile},
    {"to", k_to},
    {"topk", k_topk},
    {"trace", k_trace},
    {"train.Metrics", k_train_Metrics},
    {"train.Metrics.compute", k_train_Metrics_compute},
    {"train.Metrics.load_state_dict", k_train_Metrics_load_state_dict},
    {"train.Metrics.reset", k_train_Metrics_reset},
    {"train.Metrics.state_dict", k_train_Metrics_state_dict},
    {"train.Metrics.update", k_train_Metrics_update},
    {"train.Metrics.update_mean", k_train_Metrics_update_mean},
    {"train.Trainer", k_train_Trainer},
    {"train.Trainer.advance", k_train_Trainer_advance},
    {"train.Trainer.cancel", k_train_Trainer_cancel},
    {"train.Trainer.done", k_train_Trainer_done},
    {"train.Trainer.fit", k_train_Trainer_fit},
    {"train.Trainer.load_checkpoint", k_train_Trainer_load_checkpoint},
    {"train.Trainer.save_checkpoint", k_train_Trainer_save_checkpoint},
    {"train.Trainer.summary", k_train_Trainer_summary},
    {"transpose", k_transpose},
    {"trapezoid", k_trapezoid},
    {"tril", k_tril},
    {"tril_", k_tril_in_place},
    {"triu", k_triu},
    {"triu_", k_triu_in_place},
    {"trunc", k_trunc},
    {"trunc_", k_trunc_in_place},
    {"type_as", k_type_as},
    {"unbind", k_unbind},
    {"unflatten", k_unflatten},
    {"unfold", k_unfold},
    {"uniform_", k_uniform_in_place},
    {"unsqueeze", k_unsqueeze},
    {"var", k_var},
    {"var_mean", k_var_mean},
    {"view", k_view},
    {"view_as", k_view_as},
    {"vstack", k_vstack},
    {"where", k_where},
    {"xlogy", k_special_xlogy},
    {"xlogy_", k_xlogy_in_place},
    {"zero_", k_zero_in_place},
    {"zeros", k_zeros},
    {"zeros_like", k_zeros_like},
};

std::span<const Function> functions() { return kFunctions; }

}  // namespace everygrad::c_api

const char* eg_version() { return "0.2.0"; }
// NOLINTEND

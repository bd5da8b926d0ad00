// Every task, by the function of its file that returns its `TaskType`. The first for each kind of data, and for each
// kind of network, is the default for that kind, so add a task at the end.
EVERYGRAD_TASK(table_task)
EVERYGRAD_TASK(image_classification_task)
EVERYGRAD_TASK(text_generation_task)
EVERYGRAD_TASK(text_classification_task)
EVERYGRAD_TASK(audio_classification_task)
EVERYGRAD_TASK(speech_recognition_task)
EVERYGRAD_TASK(chat_task)

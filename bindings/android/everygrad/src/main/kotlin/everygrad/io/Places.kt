package everygrad.io

import everygrad.Handle
import everygrad.Resource

/** Somewhere to keep checkpoints. [openStorage] gives one. */
class Storage internal constructor(handle: Handle) : Resource(handle)

/** Files that can be read. [openFolder] gives one. */
class Folder internal constructor(handle: Handle) : Resource(handle)

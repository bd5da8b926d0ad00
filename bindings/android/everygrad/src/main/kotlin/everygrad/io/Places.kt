package everygrad.io

import everygrad.Handle
import everygrad.Resource

/** Storage for checkpoints. Create one with [openStorage]. */
class Storage internal constructor(handle: Handle) : Resource(handle)

/** A folder of files to read. Create one with [openFolder]. */
class Folder internal constructor(handle: Handle) : Resource(handle)

/** A folder to write files into. Create one with [createFolder]. */
class FolderWriter internal constructor(handle: Handle) : Resource(handle)

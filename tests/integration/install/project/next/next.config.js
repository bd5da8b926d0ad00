// The sub-path is all that is set. The package needs nothing here.
export default { basePath: '/sub' };

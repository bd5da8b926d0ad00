import '../../main.js';

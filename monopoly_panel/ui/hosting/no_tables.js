// Panel 1.9 imports one name from Bokeh's table code, 88 kB that no screen uses.
Bokeh.register_plugin({ tables: (_require, _module, exports) => (exports.TableColumn = class {}) }, "tables", {
  "models/widgets/tables/index": "tables",
});

// Draws the SVG file, by running ECharts and page/svg.js in Duktape.
#include <duktape.h>

#include <memory>
#include <stdexcept>

#include "cli/chart/chart_data.h"
#include "cli/embedded.h"

namespace projsim {
namespace {

/// ECharts takes this host for Node.js, and starts a timer for animations, which never has to fire.
constexpr std::string_view kHostScript =
    "var global = this, self = this; function setTimeout() {} function clearTimeout() {}";

void require_success(duk_context* engine, duk_int_t status) {
  if (status != DUK_EXEC_SUCCESS) {
    throw std::runtime_error(std::string("cannot draw the chart: ") +
                             duk_safe_to_string(engine, -1));
  }
}

}  // namespace

std::string chart_svg(const ChartTable& table, const std::vector<std::string>& charts) {
  const std::string data = chart_data(table, charts);
  const std::unique_ptr<duk_context, void (*)(duk_context*)> heap(duk_create_heap_default(),
                                                                  duk_destroy_heap);
  duk_context* engine = heap.get();
  if (engine == nullptr) {
    throw std::bad_alloc();
  }
  for (const std::string_view script :
       {kHostScript, embedded::echarts_js(), embedded::chart_svg_script()}) {
    require_success(engine, duk_pcompile_lstring(engine, 0, script.data(), script.size()));
    require_success(engine, duk_pcall(engine, 0));
  }
  duk_get_global_string(engine, "drawSvgFile");
  duk_push_lstring(engine, data.data(), data.size());
  require_success(engine, duk_pcall(engine, 1));
  duk_size_t size = 0;
  const void* bytes = duk_get_buffer_data(engine, -1, &size);
  return {static_cast<const char*>(bytes), size};
}

}  // namespace projsim

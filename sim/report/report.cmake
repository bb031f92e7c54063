# What stream_report puts into each page.

find_file(COINSIM_PLOTLY_JS NAMES plotly.min.js plotly.js PATHS /usr/share/python3-plotly
  DOC "A browser bundle of plotly.js; on Debian, from the package python3-plotly" REQUIRED)

coinsim_resource(plotly.js ${COINSIM_PLOTLY_JS})
coinsim_resource(report ${CMAKE_CURRENT_LIST_DIR}/web)

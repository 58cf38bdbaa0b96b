# The licences of what is compiled or bundled into the programs on every platform, as patterns.
block(PROPAGATE FF_NOTICES)
  set(FF_NOTICES libcli11-dev libflatbuffers-dev libxxhash-dev nlohmann-json3-dev unicode-cldr-core
    wasi-libc libc++-19-dev-wasm32)
  list(TRANSFORM FF_NOTICES REPLACE ".+" "/usr/share/doc/\\0/copyright")
  set(bundled @codemirror/* @lezer/* @marijn/* crelt fflate style-mod w3c-keyname)
  list(TRANSFORM bundled REPLACE ".+" "${FF_NODE_PATH}/\\0/LICENSE")
  list(APPEND FF_NOTICES ${bundled})
endblock()

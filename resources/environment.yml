# All that building and testing need, from conda-forge. docs/install.md says how to use it.
name: sodalab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - qt6-main >=6.4
  - qt6-charts
  - eigen >=3.4
  - fmt
  - tomlplusplus
  - cli11
  - nlohmann_json
  - giflib
  - libimagequant
  - zlib
  - onednn * omp_*  # the build whose threads sodalab can turn off
  - font-inter
  - font-ttf-dejavu
  - ffmpeg  # for MP4
  - poppler  # the tests read PDF back with it
  # These two are used only on x86-64.
  - sleef
  - xbyak

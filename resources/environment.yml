# What building and testing need on every processor, from conda-forge. x86-64 needs sleef and xbyak too, which this
# format cannot ask for on one processor alone. docs/install.md says how to use it.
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
  - fast_float
  - glpk
  - libpng
  - giflib
  - libimagequant
  - zlib
  - icu
  - onednn * omp_*  # the build whose threads sodalab can turn off
  - font-inter
  - font-ttf-dejavu
  - ffmpeg * gpl_*  # for MP4; the build with the encoder libx264
  - poppler  # the tests read PDF back with it

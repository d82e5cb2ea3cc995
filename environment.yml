name: coursekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - contourpy>=1.2
  - cycler>=0.12
  - dask-core>=2025.1
  - distributed>=2025.1
  - filelock>=3.13
  - gymnasium>=1.0
  - ipython>=8.20
  - ipywidgets>=8.1
  - joblib>=1.3
  - jupyterlab>=4.5,<5
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10.1
  - scikit-learn>=1.6
  - scipy>=1.13
  - snowballstemmer>=2.2
  - threadpoolctl>=3.1
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  - pip:
      # pip adds only this package, XGBoost and python-calamine. Listing py-xgboost above would not
      # stop it: pip knows it as xgboost-cpu, and would install that over conda's files. And
      # conda's python-calamine would hold Python back to 3.13. On an Intel Mac or Windows on Arm,
      # pip also puts in the older versions that pyproject.toml names.
      - --editable .

# The tree has a luajit and a luarocks of its own, so the .deb keeps it out of /usr.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/rekindle)
endif()

install(DIRECTORY include/ DESTINATION include/TH)

-- Classes that load on first use of `nn.<Name>`, each with the package that defines it.
return {
}
